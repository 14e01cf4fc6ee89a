package dev.verge.resolve;

import dev.verge.Rational;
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
        return Numbers.exact(exactly(operator, a.value(), b.value()), a.type());
      }
    }
    return new Term.Real(
        inReals(operator, Numbers.doubleValue(left), Numbers.doubleValue(right)) + 0.0);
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

  private static Rational exactly(Operator operator, Rational a, Rational b) {
    return switch (operator) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      case DIVIDE -> a.divide(b);
      case REMAINDER -> a.subtract(b.multiply(a.divide(b).floor()));
      case POWER -> power(a, b.numerator().intValueExact());
      case NEGATE -> a.negate();
      case ABS -> a.signum() < 0 ? a.negate() : a;
      case FLOOR -> a.floor();
      case CEIL -> a.negate().floor().negate();
      case MIN -> a.compareTo(b) <= 0 ? a : b;
      case MAX -> a.compareTo(b) >= 0 ? a : b;
      default -> throw new IllegalArgumentException(operator + " is not exact");
    };
  }

  /** By squaring, so that a result past the limit of size is refused before it is computed. */
  private static Rational power(Rational base, int exponent) {
    if (exponent == 0) {
      return Rational.ONE;
    }
    Rational root = power(base, exponent / 2);
    Rational square = root.multiply(root);
    return exponent % 2 == 0 ? square : square.multiply(base);
  }

  private static double inReals(Operator operator, double a, double b) {
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b != 0 && (a % b < 0) != (b < 0) ? a % b + b : a % b;
      case POWER -> Math.pow(a, b);
      case NEGATE -> -a;
      case ABS -> Math.abs(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case SQRT -> Math.sqrt(a);
      case EXP -> Math.exp(a);
      case LN -> Math.log(a);
      case LOG10 -> Math.log10(a);
      case SIN -> Math.sin(a);
      case COS -> Math.cos(a);
      case TAN -> Math.tan(a);
      case ATAN2 -> Math.atan2(a, b);
    };
  }
}
