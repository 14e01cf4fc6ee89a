package dev.verge.check;

import org.jspecify.annotations.Nullable;

/**
 * Reads one value from each memory page of the rows just ahead. The processor then finds all those
 * pages at once, where the loops over columns would wait for them one after another.
 */
final class Pages {
  private static final int ROWS_IN_A_PAGE = 512;
  private static final int REACH = 16 * ROWS_IN_A_PAGE;

  /** Keeps the compiler from dropping the reads. */
  @SuppressWarnings("UnusedVariable")
  private long sum;

  void touch(long[] times, @Nullable Object[] columns, int from) {
    if (from % REACH != 0) {
      return;
    }
    int end = (int) Math.min(times.length, (long) from + REACH + ROWS_IN_A_PAGE);
    for (int row = from; row < end; row += ROWS_IN_A_PAGE) {
      sum += times[row];
      for (Object column : columns) {
        sum += column instanceof double[] reals ? Double.doubleToRawLongBits(reals[row]) : 0;
      }
    }
  }
}
