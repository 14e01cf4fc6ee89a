package dev.verge.analysis.inspect;

import dev.verge.engine.window.RobustnessBits;

/** A formula's robustness at one sample, as the bits of a lower and an upper bound. */
public record RobustnessBounds(long lower, long upper) {
  static final RobustnessBounds UNKNOWN =
      new RobustnessBounds(RobustnessBits.FALSE, RobustnessBits.TRUE);

  public boolean isTrue() {
    return RobustnessBits.isTrue(lower);
  }

  public boolean isFalse() {
    return !RobustnessBits.isTrue(upper);
  }

  /** NaN where the bounds differ. */
  public double number() {
    return RobustnessBits.robustness(lower, upper);
  }

  /**
   * The lower bound or the upper, as a value of its own, where they differ by a finite amount, as
   * under a hidden environment; elsewhere a value that is not known.
   */
  public RobustnessBounds bound(boolean best) {
    boolean apart =
        Double.isNaN(number())
            && Double.isFinite(RobustnessBits.robustness(upper) - RobustnessBits.robustness(lower));
    long key = best ? upper : lower;
    return apart ? new RobustnessBounds(key, key) : UNKNOWN;
  }

  public RobustnessBounds negated() {
    return new RobustnessBounds(~upper, ~lower);
  }

  /** Whether an operand with that value accounts for this one. */
  boolean comesFrom(RobustnessBounds operand) {
    if (isTrue()) {
      return operand.lower == lower;
    }
    return isFalse() ? operand.upper == upper : !operand.isTrue() && !operand.isFalse();
  }

  /** Whether this is true, or else false, by an infinite margin. */
  boolean isAbsolute(boolean truth) {
    return truth ? lower == RobustnessBits.TRUE : upper == RobustnessBits.FALSE;
  }
}
