package dev.verge.lang.logic;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A requirement in prenex form, {@code G[window] forall ... freeze ...: body}, which is judged
 * apart for each binding of its variables. For example, {@code G (go -> forall c in cars: p)} has
 * the variable c and the body {@code go -> p}.
 *
 * @param window that of G; null if there is no G, so that only the first sample is asked about
 * @param premise the conjunction of what stands left of {@code ->}; true if nothing does
 */
public record BindingPrefix(
    @Nullable Window window,
    List<ObjectVariable> variables,
    List<Term.Frozen> frozen,
    Formula premise,
    Formula conclusion) {

  /** The prenex form of a formula as it was written; empty if it binds nothing in such a place. */
  public static Optional<BindingPrefix> of(Formula formula) {
    Window window = null;
    Formula rest = formula;
    if (formula instanceof Formula.Always always && always.direction() == Direction.FUTURE) {
      window = always.window();
      rest = always.operand();
    }
    List<Term.Frozen> frozen = new ArrayList<>();
    List<ObjectVariable> variables = new ArrayList<>();
    List<Formula> premises = new ArrayList<>();
    rest = thaw(rest, frozen);
    while (window != null && leadsToForall(rest)) {
      if (rest instanceof Formula.Implies implies) {
        premises.add(implies.premise());
        rest = implies.conclusion();
      } else {
        Term.Quantified forall = Objects.requireNonNull(asForall(rest));
        variables.add(forall.variable());
        rest = thaw(forall.body(), frozen);
      }
    }
    if (variables.isEmpty() && frozen.isEmpty()) {
      return Optional.empty();
    }
    // A premise that looks ahead would hide whether the earlier ones ever held.
    for (boolean first = true;
        window != null
            && rest instanceof Formula.Implies implies
            && (first || !Binders.looksAhead(implies.premise()));
        first = false) {
      premises.add(implies.premise());
      rest = implies.conclusion();
    }
    Formula premise =
        premises.size() > 1
            ? new Formula.And(List.copyOf(premises))
            : premises.isEmpty() ? Formula.TRUE : premises.getFirst();
    return Optional.of(
        new BindingPrefix(window, List.copyOf(variables), List.copyOf(frozen), premise, rest));
  }

  public boolean hasPremise() {
    return !premise.equals(Formula.TRUE);
  }

  public Formula body() {
    return hasPremise() ? new Formula.Implies(premise, conclusion) : conclusion;
  }

  private static boolean leadsToForall(Formula formula) {
    return formula instanceof Formula.Implies implies
        ? leadsToForall(implies.conclusion())
        : asForall(formula) != null;
  }

  /** {@code forall c: p} itself, or {@code !exists c: p} as {@code forall c: !p}; else null. */
  private static Term.@Nullable Quantified asForall(Formula formula) {
    return switch (formula) {
      case Formula.Holds(Term.Quantified it) when it.all() -> it;
      case Formula.Not(Formula.Holds(Term.Quantified it)) when !it.all() ->
          new Term.Quantified(true, it.variable(), new Formula.Not(it.body()), false);
      default -> null;
    };
  }

  /**
   * Takes out each freeze that stands under Boolean operators only, and so is about this sample.
   */
  private static Formula thaw(Formula formula, List<Term.Frozen> frozen) {
    if (formula instanceof Formula.Holds(Term.Frozen it)) {
      frozen.add(it);
      return thaw(it.body(), frozen);
    } else if (formula instanceof Formula.Temporal || formula instanceof Formula.Atom) {
      return formula;
    }
    int before = frozen.size();
    List<Formula> operands = Trees.operands(formula).stream().map(it -> thaw(it, frozen)).toList();
    // A copy would lose the name of its definition.
    return frozen.size() == before ? formula : Trees.with(formula, operands);
  }
}
