package dev.verge.lang.logic;

import dev.verge.Signal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Difference equations that say how inputs move in one step of a prediction. All right sides read
 * the values before the step, and an input with no equation stays as it is.
 *
 * @param step nanoseconds
 */
public record Dynamics(long step, List<Equation> equations) {
  /** {@code input' = next}. A Boolean's next value is a real, 0 or 1. */
  public record Equation(Signal input, Term next) {}

  /** The equations on which a formula's future depends, out of those that a function gives. */
  public static Dynamics of(
      long step, Formula formula, List<Environment> all, Function<Signal, Optional<Term>> next) {
    List<Equation> equations = new ArrayList<>();
    Set<Signal> seen = new LinkedHashSet<>();
    List<Term> pending = new ArrayList<>(List.of(new Term.Truth(formula)));
    while (!pending.isEmpty()) {
      Term term = pending.removeFirst();
      Set<Signal> read = new LinkedHashSet<>(Binders.signals(term));
      Environment.mentioned(new Formula.Holds(term), all)
          .forEach(environment -> read.addAll(triggering(environment)));
      for (Signal input : read) {
        if (seen.add(input)) {
          next.apply(input)
              .ifPresent(
                  value -> {
                    equations.add(new Equation(input, value));
                    pending.add(value);
                  });
        }
      }
    }
    return new Dynamics(step, List.copyOf(equations));
  }

  /** The inputs that an environment's triggers read. */
  public static Set<Signal> triggering(Environment environment) {
    Set<Signal> read = new LinkedHashSet<>();
    environment
        .transitions()
        .forEach(it -> read.addAll(Binders.signals(new Term.Truth(it.trigger()))));
    return read;
  }

  /** What is left for a formula when one input is held still. */
  public Dynamics holding(Signal held, Formula formula, List<Environment> all) {
    return of(
        step,
        formula,
        all,
        input ->
            equations.stream()
                .filter(it -> it.input.equals(input) && !input.equals(held))
                .map(Equation::next)
                .findFirst());
  }

  /** The inputs that have an equation. */
  public List<Signal> moving() {
    return equations.stream().map(Equation::input).toList();
  }

  /** A formula that reads all that the right sides read, for walks over trees. */
  public Formula reads() {
    return new Formula.And(
        equations.stream().<Formula>map(it -> new Formula.Holds(it.next)).toList());
  }
}
