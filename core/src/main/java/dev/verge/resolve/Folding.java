package dev.verge.resolve;

import dev.verge.logic.Operator;
import dev.verge.logic.Term;
import java.util.List;

/** Arithmetic on constants: exact wherever the operands are. */
final class Folding {
  private Folding() {}

  /** The result for operands of one type; an operator that takes one ignores the second. */
  static Term fold(Operator operator, Term left, Term right) {
    if (left instanceof Term.Exact a && right instanceof Term.Exact b) {
      boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
      if (!divides || b.value().signum() != 0) {
        return Numbers.exact(operator.apply(a.value(), b.value()), a.type());
      }
    }
    return new Term.Real(
        operator.apply(Numbers.doubleValue(left), Numbers.doubleValue(right)) + 0.0);
  }

  static double interpolate(double x, List<Double> keys, List<Double> values) {
    for (int i = 1; i < keys.size(); i++) {
      if (keys.get(i - 1) <= x && x < keys.get(i)) {
        double share = (x - keys.get(i - 1)) / (keys.get(i) - keys.get(i - 1));
        return values.get(i - 1) + share * (values.get(i) - values.get(i - 1));
      }
    }
    return x == keys.getLast() ? values.getLast() : Double.NaN;
  }
}
