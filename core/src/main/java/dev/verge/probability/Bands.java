package dev.verge.probability;

import dev.verge.distribution.Dice;
import dev.verge.distribution.Law;
import dev.verge.logic.Distribution;
import java.util.Arrays;

/**
 * Nested ranges of errors around the median, with the exact probability of an error outside each.
 * Level k leaves out as much as lies more than k / 64 deviations from the mean of a normal.
 */
final class Bands {
  static final int PER_DEVIATION = 64;

  /** The widest level that is finite. It leaves out 2e-21. */
  static final int WIDEST = 608;

  /** The level that holds every error. */
  static final int ALL = WIDEST + 1;

  final double[] low = new double[ALL + 1];
  final double[] high = new double[ALL + 1];

  /** The probability of an error outside a band. */
  final double[] outside = new double[ALL + 1];

  /** Minus the logarithm of the probability of one inside. */
  final double[] hazard = new double[ALL + 1];

  private final double[] under = new double[ALL + 1];
  private final Law law;

  Bands(Law law) {
    this.law = law;
    Law standard = Law.of(new Distribution.Normal(0, 1));
    for (int level = 0; level <= WIDEST; level++) {
      double tail = standard.above((double) level / PER_DEVIATION);
      double fromBelow = law.fromBelow(tail);
      double fromAbove = law.fromAbove(tail);
      low[level] = Math.min(fromBelow, level == 0 ? fromAbove : low[level - 1]);
      high[level] = Math.max(fromAbove, level == 0 ? fromBelow : high[level - 1]);
      under[level] = law.below(low[level]);
      outside[level] = Math.min(1, under[level] + law.above(high[level]));
      hazard[level] = -Math.log1p(-outside[level]);
    }
    low[ALL] = Double.NEGATIVE_INFINITY;
    high[ALL] = Double.POSITIVE_INFINITY;
  }

  /** The narrowest level that leaves nothing out. */
  int whole() {
    return (int) Arrays.stream(outside).takeWhile(rest -> rest > 0).count();
  }

  boolean holds(int level, double error) {
    return error >= low[level] && error <= high[level];
  }

  /** Draws an error, given that it is outside a band. */
  double drawOutside(int level, Dice dice) {
    boolean below = dice.nextInner() * outside[level] < under[level];
    return below
        ? law.fromBelow(dice.nextInner() * under[level])
        : law.fromAbove(dice.nextInner() * (outside[level] - under[level]));
  }

  /** The error that is as far out as so many deviations of a normal, by interpolation. */
  double error(double deviations) {
    double[] ends = deviations < 0 ? low : high;
    double place = Math.min(Math.abs(deviations) * PER_DEVIATION, WIDEST);
    int level = Math.min((int) place, WIDEST - 1);
    return ends[level] + (place - level) * (ends[level + 1] - ends[level]);
  }
}
