package dev.verge.offline;

import org.jspecify.annotations.Nullable;

/** Fills the empty cells of a column with the value before them: 3, _, _, 5 gives 3, 3, 3, 5. */
final class ForwardFill {
  private ForwardFill() {}

  /**
   * Fills so many rows of doubles, longs or objects, apart from the first. {@code present} has
   * these rows from an offset on.
   */
  static void hold(Object column, int rows, boolean[] present, int offset) {
    if (column instanceof double[] reals) {
      double held = reals[0];
      for (int row = 1; row < rows; row++) {
        held = present[offset + row] ? reals[row] : held;
        reals[row] = held;
      }
    } else if (column instanceof long[] wholes) {
      long held = wholes[0];
      for (int row = 1; row < rows; row++) {
        held = present[offset + row] ? wholes[row] : held;
        wholes[row] = held;
      }
    } else {
      @Nullable Object[] objects = (@Nullable Object[]) column;
      for (int row = 1; row < rows; row++) {
        if (!present[offset + row]) {
          objects[row] = objects[row - 1];
        }
      }
    }
  }

  /** An event is not held: it is false where its cell is empty. */
  static void clear(double[] events, int rows, boolean[] present, int offset) {
    for (int row = 0; row < rows; row++) {
      events[row] = present[offset + row] ? events[row] : 0;
    }
  }
}
