package dev.verge.check;

import org.jspecify.annotations.Nullable;

/**
 * Reads one value from each cache line of a chunk. The processor then fetches many lines at once,
 * where the loops over columns would wait for them one after another.
 */
final class Prefetch {
  private static final int ROWS_IN_A_LINE = 8;

  /** More columns than this would push each other out of the cache. */
  private static final int COLUMNS = 8;

  /** Keeps the compiler from dropping the reads. */
  @SuppressWarnings("UnusedVariable")
  private long sum;

  void touch(long[] times, @Nullable Object[] columns, int from, int rows) {
    long read = 0;
    for (int row = from; row < from + rows; row += ROWS_IN_A_LINE) {
      read += times[row];
    }
    for (int column = 0; column < Math.min(columns.length, COLUMNS); column++) {
      if (columns[column] instanceof double[] reals) {
        for (int row = from; row < from + rows; row += ROWS_IN_A_LINE) {
          read += Double.doubleToRawLongBits(reals[row]);
        }
      }
    }
    sum += read;
  }
}
