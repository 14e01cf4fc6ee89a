package dev.verge.engine.window;

/**
 * The monoid by which until and since are sliding folds. A stretch of samples is a pair: {@code
 * held}, the minimum of the left operand over it, and {@code best}, the robustness of the until
 * within it.
 */
public final class UntilSummary {
  private UntilSummary() {}

  /** The best of two adjacent stretches. A witness in the far one needs the near one to hold. */
  public static long join(
      boolean future, long earlyHeld, long earlyBest, long lateHeld, long lateBest) {
    return future
        ? Math.max(earlyBest, Math.min(earlyHeld, lateBest))
        : Math.max(lateBest, Math.min(lateHeld, earlyBest));
  }
}
