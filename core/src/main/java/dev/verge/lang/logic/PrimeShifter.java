package dev.verge.lang.logic;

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
      case Term.Real real -> real;
      case Term.Lifted lifted -> lifted;
      case Term.Exact exact -> exact;
      case Term.Text text -> text;
      case Term.Shift shift -> shift(shift.operand(), samples + shift.samples());
      case Term.Widen widen -> new Term.Widen(shift(widen.operand(), samples), widen.type());
      case Term.Table table ->
          new Term.Table(shift(table.operand(), samples), table.keys(), table.values());
      case Term.Apply apply ->
          new Term.Apply(
              apply.operator(),
              apply.operands().stream().map(operand -> shift(operand, samples)).toList(),
              apply.type());
      case Term.Call call ->
          new Term.Call(
              call.function(),
              call.operands().stream().map(operand -> shift(operand, samples)).toList());
      case Term.Choice it ->
          new Term.Choice(
              shift(it.condition(), samples),
              shift(it.then(), samples),
              shift(it.otherwise(), samples));
      default -> samples == 0 ? term : new Term.Shift(term, samples);
    };
  }
}
