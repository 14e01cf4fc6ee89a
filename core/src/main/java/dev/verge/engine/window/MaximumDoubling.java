package dev.verge.engine.window;

/**
 * The greatest key of each stretch of a fixed width, by doubling the width in vector loops: the
 * stretch of 8 from row i is the greater of the stretches of 4 from i and from i + 4.
 */
final class MaximumDoubling {
  private MaximumDoubling() {}

  /**
   * Replaces keys by the greatest of so many from each on, flipped, as far as there are so many.
   */
  static void widen(long[] keys, int length, int width, long flip, long[] spare) {
    int span = Math.min(2, width);
    System.arraycopy(keys, span - 1, spare, 0, length - span + 1);
    for (int i = 0; i < length - span + 1; i++) {
      keys[i] = Math.max(keys[i] ^ flip, spare[i] ^ flip);
    }
    while (span < width) {
      if (4 * span <= width && quadruple(keys, length - 4 * span + 1, span)) {
        span *= 4;
      } else {
        int reach = Math.min(span, width - span);
        span += reach;
        System.arraycopy(keys, reach, spare, 0, length - span + 1);
        ColumnJunction.combine(false, keys, spare, length - span + 1);
      }
    }
  }

  /** Two steps at once, with no copy. The JIT vectorises that for constant distances from 16 on. */
  private static boolean quadruple(long[] keys, int rows, int span) {
    switch (span) {
      case 16 -> from16(keys, rows);
      case 64 -> from64(keys, rows);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void from16(long[] keys, int rows) {
    for (int i = 0; i < rows; i++) {
      keys[i] = Math.max(Math.max(keys[i], keys[i + 16]), Math.max(keys[i + 32], keys[i + 48]));
    }
  }

  private static void from64(long[] keys, int rows) {
    for (int i = 0; i < rows; i++) {
      keys[i] = Math.max(Math.max(keys[i], keys[i + 64]), Math.max(keys[i + 128], keys[i + 192]));
    }
  }
}
