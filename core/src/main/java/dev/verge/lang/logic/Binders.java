package dev.verge.lang.logic;

import dev.verge.Signal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What walks over trees need to know of the terms that bind a variable. */
public final class Binders {
  private Binders() {}

  /**
   * Visits a binder's set and all that is inside it, except the inputs that stand for its own
   * variable. So whoever gathers inputs finds those that are read from outside.
   */
  static void visit(Term.Binder binder, Consumer<Formula> onFormula, Consumer<Term> onTerm) {
    String variable = name(binder);
    Consumer<Term> free =
        term -> {
          if (!ownSignals(term).stream().anyMatch(it -> ObjectVariable.isBound(it, variable))) {
            onTerm.accept(term);
          }
        };
    switch (binder) {
      case Term.Quantified it -> onTerm.accept(new Term.Read(it.variable().set()));
      case Term.Reduction it -> {
        onTerm.accept(new Term.Read(it.variable().set()));
        Trees.visit(it.operand(), onFormula, free);
      }
      case Term.Frozen it -> Trees.visit(it.value(), onFormula, onTerm);
    }
    Trees.visit(binder.body(), onFormula, free);
  }

  private static String name(Term.Binder binder) {
    return switch (binder) {
      case Term.Quantified it -> it.variable().name();
      case Term.Reduction it -> it.variable().name();
      case Term.Frozen it -> ((Signal.Member) it.variable().source()).object();
    };
  }

  private static List<Signal> ownSignals(Term term) {
    return switch (term) {
      case Term.Read read -> List.of(read.signal());
      case Term.Age age -> List.of(age.signal());
      case Term.UpdateTime time -> time.inputs();
      default -> List.of();
    };
  }

  /** The inputs that a term reads, at any depth, with those of the variables bound outside it. */
  public static Set<Signal> signals(Term term) {
    Set<Signal> found = new LinkedHashSet<>();
    Trees.visit(term, unused -> {}, part -> found.addAll(ownSignals(part)));
    return found;
  }

  /** Whether a formula, or the body of a binder in it, has a future operator or a prime. */
  public static boolean looksAhead(Formula formula) {
    return Trees.contains(
        new Term.Truth(formula),
        part -> part instanceof Formula.Temporal it && it.direction() == Direction.FUTURE,
        part -> part instanceof Term.Shift shift && shift.samples() > 0);
  }

  /** Whether a formula reads a set of objects or freezes a value. */
  public static boolean occurIn(Formula formula) {
    return !Trees.find(formula, Term.Binder.class).isEmpty()
        || Trees.find(formula, Term.Read.class).stream()
            .anyMatch(it -> it.signal().source() instanceof Signal.Member);
  }

  /**
   * The atoms that must hold for an atom to have a value, as far as it reads bound variables: each
   * object is present, at each sample that a prime reaches.
   */
  static List<Formula.Atom> guards(Formula.Atom atom) {
    if (atom instanceof Formula.Holds(Term flag) && alwaysHasValue(flag)) {
      return List.of();
    }
    Set<Formula.Atom> guards = new LinkedHashSet<>();
    for (Term side : Trees.terms(atom)) {
      presences(side).forEach(flag -> guards.add(new Formula.Holds(flag)));
      for (Term.Shift shift : Trees.find(side, Term.Shift.class)) {
        for (Term flag : presences(shift.operand())) {
          guards.add(new Formula.Holds(PrimeShifter.shift(flag, shift.samples())));
        }
      }
    }
    return List.copyOf(guards);
  }

  private static boolean alwaysHasValue(Term flag) {
    return switch (flag) {
      case Term.Shift shift -> alwaysHasValue(shift.operand());
      case Term.Read read ->
          read.signal().source() instanceof Signal.Member member
              && member.field().equals(Signal.Member.PRESENT);
      default ->
          flag instanceof Term.Truth || flag instanceof Term.Binder || flag instanceof Term.Past;
    };
  }

  /** For each bound variable that a term reads, the flag that says whether it has a value. */
  public static List<Term> presences(Term term) {
    List<Term> flags = new ArrayList<>();
    for (Signal signal : signals(term)) {
      if (signal.source() instanceof Signal.Member member && member.bound()) {
        flags.add(new Term.Read(ObjectVariable.presence(member.set(), member.object())));
      }
    }
    return flags;
  }
}
