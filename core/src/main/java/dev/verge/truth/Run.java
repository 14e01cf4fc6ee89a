package dev.verge.truth;

/**
 * A truth value with the position, exclusive, up to which it is known to stay the same, packed in a
 * long. A run need not be as long as it could be.
 */
public final class Run {
  private Run() {}

  static long of(boolean value, long end) {
    return value ? end : ~end;
  }

  public static boolean value(long run) {
    return run >= 0;
  }

  public static long end(long run) {
    return run ^ (run >> 63);
  }
}
