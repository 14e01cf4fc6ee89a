package dev.verge.lang.logic;

import java.util.Objects;

/** Restates an atom with primes from the point of view of the last sample that it reads. */
public final class PrimeShifter {
  private PrimeShifter() {}

  /** The most primes on any name in an atom. */
  public static int depth(Formula atom) {
    int depth = 0;
    for (Term term : Trees.terms(atom)) {
      depth = Math.max(depth, depth(term));
    }
    return depth;
  }

  private static int depth(Term term) {
    int depth = 0;
    for (Term operand : Trees.operands(term)) {
      depth = Math.max(depth, depth(operand));
    }
    return term instanceof Term.Shift shift ? depth + shift.samples() : depth;
  }

  /** An atom that says, so many samples later, what this one says now. */
  public static Formula shift(Formula atom, int samples) {
    if (samples == 0) {
      return atom;
    }
    return switch (atom) {
      case Formula.Compare compare ->
          new Formula.Compare(
              compare.relation(),
              shift(compare.left(), -samples),
              shift(compare.right(), -samples));
      case Formula.Holds holds -> new Formula.Holds(shift(holds.flag(), -samples));
      default -> atom;
    };
  }

  /** A term so many samples later, with the shift moved in to the inputs. */
  public static Term shift(Term term, int samples) {
    return switch (term) {
      case Term.Lifted lifted -> lifted;
      case Term.Shift shift -> shift(shift.operand(), samples + shift.samples());
      case Term.Choice it ->
          new Term.Choice(
              shift(it.condition(), samples),
              shift(it.then(), samples),
              shift(it.otherwise(), samples));
      default ->
          Objects.requireNonNullElse(
              Trees.mapArithmetic(term, operand -> shift(operand, samples)),
              samples == 0 ? term : new Term.Shift(term, samples));
    };
  }
}
