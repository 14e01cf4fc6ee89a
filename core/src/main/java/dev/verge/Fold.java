package dev.verge;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * A temporal operator of your own: it folds a formula's robustness over the samples in a past
 * window, at a cost that does not depend on the window's width.
 *
 * <p>Every robustness, given or returned, is true exactly if it is {@code >= 0}: a comparison that
 * is false on its boundary arrives as {@code -Double.MIN_VALUE}. A result of NaN is not known.
 *
 * <p>The functions must have no state, and together be monotone: raising one sample's robustness
 * never lowers the result. Missing data is then read once as -inf and once as +inf, and the truth
 * lies between the two results.
 *
 * @param empty the fold of no samples; combining it with a value must give that value
 * @param combine joins the folds of an earlier and a later stretch; it must be associative
 * @param each turns one sample's robustness into the value that is folded
 * @param result turns a window's fold into the operator's robustness
 */
public record Fold(
    double empty, DoubleBinaryOperator combine, DoubleUnaryOperator each, Finish result) {
  /** The fold of the robustness itself; {@code H} is {@code Fold.of(+inf, Math::min)}. */
  public static Fold of(double empty, DoubleBinaryOperator combine) {
    return new Fold(empty, combine, robustness -> robustness, (folded, samples) -> folded);
  }

  public Fold withEach(DoubleUnaryOperator each) {
    return new Fold(empty, combine, each, result);
  }

  public Fold withResult(Finish result) {
    return new Fold(empty, combine, each, result);
  }

  /** The last part of a fold. */
  @FunctionalInterface
  public interface Finish {
    /** The robustness of a window that holds so many samples, perhaps none. */
    double apply(double folded, long samples);
  }
}
