package dev.verge.robustness;

/**
 * A second order for the same operators: when three-valued evaluation decides a formula. From the
 * top: true early, true late, never decided, false late, false early. So "and" is false when its
 * first operand is and true when its last is, and {@code ~} still negates.
 */
public final class Decisions {
  /** Not decided; so is its negation, -1. */
  static final long NEVER = 0;

  private Decisions() {}

  /** True from so many nanoseconds after the first sample. */
  static long trueAfter(long elapsed) {
    return Keys.TRUE - 1 - elapsed;
  }

  /** Replaces times by the decisions of a propositional formula that has these bounds at them. */
  static void ofLeaf(long[] times, long origin, long[] lower, long[] upper, int rows) {
    for (int row = 0; row < rows; row++) {
      long sure = trueAfter(times[row] - origin);
      times[row] = (sure & ~(lower[row] >> 63)) | (~sure & (upper[row] >> 63));
    }
  }

  public static boolean isTrue(long decision) {
    return decision > NEVER;
  }

  public static boolean isFalse(long decision) {
    return decision < ~NEVER;
  }

  /** How long after the first sample a true or false decision came. */
  public static long elapsed(long decision) {
    return trueAfter(0) - Math.max(decision, ~decision);
  }
}
