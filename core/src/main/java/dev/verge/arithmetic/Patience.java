package dev.verge.arithmetic;

import dev.verge.Type;
import dev.verge.logic.Formula;
import dev.verge.logic.Operator;
import dev.verge.logic.Term;
import dev.verge.logic.Trees;
import java.util.List;

/**
 * When the search for a summary gives up on a condition that still grows.
 *
 * @param cases the most alternatives in one condition
 * @param spareDepth the most steps back, beyond one for each state
 * @param questions the most that Z3 is asked in all
 */
record Patience(int cases, int spareDepth, int questions) {
  /** For comparisons of single values and for congruences, which always have a finite summary. */
  private static final Patience SURE = new Patience(1024, Integer.MAX_VALUE, 20_000);

  private static final Patience EXACT = new Patience(64, 12, 5_000);

  /** Questions about rounding are a hundred times dearer, and their answers seldom converge. */
  private static final Patience ROUNDED = new Patience(4, 0, 80);

  static Patience of(List<Formula> atoms) {
    List<Term> sides = atoms.stream().flatMap(atom -> Trees.terms(atom).stream()).toList();
    if (sides.stream().allMatch(Patience::isSimple)) {
      return SURE;
    }
    return sides.stream().anyMatch(side -> side.type() == Type.REAL && !isSimple(side))
        ? ROUNDED
        : EXACT;
  }

  private static boolean isSimple(Term side) {
    return Terms.isLiteral(side)
        || Terms.isVariable(side)
        || (side instanceof Term.Apply apply
            && apply.operator() == Operator.REMAINDER
            && apply.type() == Type.INT);
  }
}
