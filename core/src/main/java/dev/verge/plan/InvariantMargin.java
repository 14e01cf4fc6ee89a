package dev.verge.plan;

import dev.verge.Type;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.List;
import java.util.function.Predicate;

/**
 * A propositional formula as arithmetic on reals, which needs no branch: {@code a >= b & c < d} is
 * {@code min(a - b, d - c)}. It is positive only if the formula is true, and negative only if it is
 * false.
 */
final class InvariantMargin {
  final Term term;

  /** Whether the formula is true where the term is zero, since no comparison in it is strict. */
  boolean holdsAtZero = true;

  private final Predicate<Formula> moves;

  /** The formula is in normal form. Its parts that do not pass the test count by their truth. */
  InvariantMargin(Formula formula, Predicate<Formula> moves) {
    this.moves = moves;
    term = of(formula);
  }

  private Term of(Formula formula) {
    if (moves.test(formula) && !Trees.isLiteral(formula)) {
      return of(
          formula instanceof Formula.And ? Operator.MIN : Operator.MAX, Trees.operands(formula));
    } else if (moves.test(formula)
        && formula instanceof Formula.Compare compare
        && compare.left().type() == Type.REAL) {
      Term over = apply(Operator.SUBTRACT, compare.left(), compare.right());
      Term under = apply(Operator.SUBTRACT, compare.right(), compare.left());
      return switch (compare.relation()) {
        case AT_LEAST -> over;
        case AT_MOST -> under;
        case EQUAL -> apply(Operator.MIN, over, under);
        case GREATER -> strict(over);
        case LESS -> strict(under);
        case UNEQUAL -> strict(apply(Operator.MAX, over, under));
      };
    }
    return new Term.Choice(
        new Term.Truth(formula),
        new Term.Real(Double.POSITIVE_INFINITY),
        new Term.Real(Double.NEGATIVE_INFINITY));
  }

  private Term of(Operator operator, List<Formula> operands) {
    int half = operands.size() / 2;
    return half == 0
        ? of(operands.getFirst())
        : apply(
            operator,
            of(operator, operands.subList(0, half)),
            of(operator, operands.subList(half, operands.size())));
  }

  private Term strict(Term margin) {
    holdsAtZero = false;
    return margin;
  }

  private static Term apply(Operator operator, Term first, Term second) {
    return new Term.Apply(operator, List.of(first, second), Type.REAL);
  }
}
