package dev.verge.engine.threevalued;

/**
 * Collects what must happen before a formula can next fail: a deadline must pass, or one of a few
 * comparisons must be false. In {@code !a | (F[0, 3] b & G[0, 1] c)} that is the earliest deadline
 * of F, or c. Until then samples need only be noted.
 */
final class FailureWatch {
  /** In place of a set of leaves: the next sample may bring a failure whatever its values. */
  static final long HOPELESS = -1;

  private long closed;
  private long deadline;

  /** Starts afresh, when no further sample will have a time up to this one. */
  void begin(long now) {
    closed = now;
    deadline = Long.MAX_VALUE;
  }

  /** Adds a deadline, and returns true, unless it has passed. */
  boolean until(long time) {
    deadline = time > closed ? Math.min(deadline, time) : deadline;
    return time > closed;
  }

  long deadline() {
    return deadline;
  }
}
