package dev.verge.engine.automata.arithmetic;

import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which terms are numbers, which are linear in their operands, and which are just unknowns. */
final class LinearTerms {
  private LinearTerms() {}

  static boolean isLiteral(Term term) {
    return term instanceof Term.Exact
        || term instanceof Term.Text
        || (term instanceof Term.Real real && !Double.isNaN(real.value()));
  }

  /**
   * The value of a numeric literal. A real gives its shortest decimal, which keeps the order of the
   * doubles and is quick to compute with.
   */
  static @Nullable Rational number(Term term) {
    return switch (term) {
      case Term.Exact exact -> exact.value();
      case Term.Real(double value) when Double.isFinite(value) ->
          Rational.of(BigDecimal.valueOf(value));
      case Term.Real(double value) when Double.isInfinite(value) -> exactly(value);
      default -> null;
    };
  }

  /** The exact value of a double. Infinity is the power of two that follows the largest double. */
  static Rational exactly(double value) {
    return Double.isInfinite(value)
        ? Rational.of(BigInteger.valueOf(value > 0 ? 1 : -1).shiftLeft(1024), BigInteger.ONE)
        : Rational.of(new BigDecimal(value));
  }

  /** Whether a term is taken for an unknown: an input, or a function that is not linear. */
  static boolean isVariable(Term term) {
    if (!(term instanceof Term.Apply apply)) {
      return !isLiteral(term) && !(term instanceof Term.Widen);
    }
    Term last = apply.operands().getLast();
    return switch (apply.operator()) {
      case ADD, SUBTRACT, NEGATE, ABS, MIN, MAX, FLOOR, CEIL -> false;
      case MULTIPLY -> !isFactor(apply.operands().getFirst()) && !isFactor(last);
      case DIVIDE, REMAINDER -> !isFactor(last) || Rational.ZERO.equals(number(last));
      default -> true;
    };
  }

  static boolean isFactor(Term term) {
    return term instanceof Term.Exact
        || (term instanceof Term.Real real && Double.isFinite(real.value()));
  }

  /** Adds the unknowns in a term. */
  static void variables(Term term, Set<Term> found) {
    if (isVariable(term)) {
      found.add(term);
    } else {
      Trees.operands(term).forEach(operand -> variables(operand, found));
    }
  }

  /** For how many samples a term's value has been known; the largest int for a literal. */
  static int age(Term term) {
    if (term instanceof Term.Shift shift) {
      return -shift.samples();
    }
    if (term instanceof Term.Apply
        || term instanceof Term.Widen
        || term instanceof Term.Table
        || term instanceof Term.Call) {
      return Trees.operands(term).stream()
          .mapToInt(LinearTerms::age)
          .min()
          .orElse(Integer.MAX_VALUE);
    }
    return term instanceof Term.Real || isLiteral(term) ? Integer.MAX_VALUE : 0;
  }

  static Term whole(long value) {
    return new Term.Exact(Rational.of(value), Type.INT);
  }
}
