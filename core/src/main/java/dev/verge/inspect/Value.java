package dev.verge.inspect;

import dev.verge.robustness.Keys;

/** A formula's robustness at one sample, as keys under the worst reading and the best. */
public record Value(long lower, long upper) {
  static final Value UNKNOWN = new Value(Keys.FALSE, Keys.TRUE);

  public boolean isTrue() {
    return Keys.isTrue(lower);
  }

  public boolean isFalse() {
    return !Keys.isTrue(upper);
  }

  /** NaN where the readings differ. */
  public double number() {
    return Keys.robustness(lower, upper);
  }

  /**
   * The worst reading or the best, as a value of its own, where they differ by a finite amount, as
   * under a hidden environment; elsewhere a value that is not known.
   */
  public Value bound(boolean best) {
    boolean apart =
        Double.isNaN(number()) && Double.isFinite(Keys.robustness(upper) - Keys.robustness(lower));
    long key = best ? upper : lower;
    return apart ? new Value(key, key) : UNKNOWN;
  }

  public Value negated() {
    return new Value(~upper, ~lower);
  }

  /** Whether an operand with that value accounts for this one. */
  boolean comesFrom(Value operand) {
    if (isTrue()) {
      return operand.lower == lower;
    }
    return isFalse() ? operand.upper == upper : !operand.isTrue() && !operand.isFalse();
  }

  /** Whether this is true, or else false, by an infinite margin. */
  boolean isAbsolute(boolean truth) {
    return truth ? lower == Keys.TRUE : upper == Keys.FALSE;
  }
}
