package dev.verge.engine.window;

import java.util.Arrays;

/**
 * One end of a window: for each row, the first row that is beyond it. That is either so many rows
 * on, or more than a distance later; a negative distance looks back.
 */
record WindowEdge(boolean timed, long distance) {
  static WindowEdge rowsOn(int rows) {
    return new WindowEdge(false, rows);
  }

  static WindowEdge laterThan(long distance) {
    return new WindowEdge(true, distance);
  }

  /** A row's edge, which is not before {@code least}; {@code most} if it is not before that. */
  int of(long[] times, int row, int least, int most) {
    return timed ? firstBeyond(times, least, most, times[row], distance) : row + (int) distance;
  }

  /** The edges of so many rows, from the first element on. */
  void fill(long[] times, int row, int rows, int least, int most, int[] edges) {
    if (!timed) {
      for (int i = 0; i < rows; i++) {
        edges[i] = row + (int) distance + i;
      }
      return;
    }
    if (least == most) {
      Arrays.fill(edges, 0, rows, most);
      return;
    }
    // Each edge waits for the one before, so three stretches are walked at once.
    int third = rows / 3;
    for (int done = 0; done < third; done = walk(times, row, third, done + 1, most, edges)) {
      int edge = least;
      for (int i = done; i < 3 * third; i += third) {
        edge = of(times, row + i, done == 0 ? edge : edges[i - 1], most);
        edges[i] = edge;
      }
    }
    for (int i = 3 * third; i < rows; i++) {
      edges[i] = of(times, row + i, i == 0 ? least : edges[i - 1], most);
    }
  }

  /** How many of so many rows have their edge at a certain row or before. That row must exist. */
  int rowsUpTo(long[] times, int row, int rows, int bound) {
    return timed
        ? firstBeyond(times, row, row + rows, times[bound], -distance - 1) - row
        : Math.min(rows, bound - (int) distance - row + 1);
  }

  /**
   * Goes on along the three stretches while no edge moves over two rows. Returns how far it got.
   */
  private int walk(long[] times, int row, int third, int done, int most, int[] edges) {
    int a = edges[done - 1];
    int b = edges[third + done - 1];
    int c = edges[2 * third + done - 1];
    long beyond = distance + 1;
    for (; done < third && c < most - 2; done++) {
      long first = times[row + done] + beyond;
      long second = times[row + third + done] + beyond;
      long last = times[row + 2 * third + done] + beyond;
      if (((times[a + 2] - first) | (times[b + 2] - second) | (times[c + 2] - last)) < 0) {
        break;
      }
      a = near(times, a, first);
      b = near(times, b, second);
      c = near(times, c, last);
      edges[done] = a;
      edges[third + done] = b;
      edges[2 * third + done] = c;
    }
    return done;
  }

  /**
   * The first row from {@code row} to {@code end} that is more than a distance after {@code now}.
   * It is mostly among the next three, where no branch could predict it.
   */
  static int firstBeyond(long[] times, int row, int end, long now, long distance) {
    long limit = now + distance + 1;
    if (row < end - 2 && times[row + 2] - limit >= 0) {
      return near(times, row, limit);
    }
    return search(times, row, end, limit);
  }

  private static int near(long[] times, int row, long limit) {
    return row + (int) (((times[row] - limit) >>> 63) + ((times[row + 1] - limit) >>> 63));
  }

  private static int search(long[] times, int row, int end, long limit) {
    if (row >= end || times[end - 1] - limit < 0) {
      return Math.max(row, end);
    }
    int step = 4;
    for (; step < end - row && times[row + step] - limit < 0; step *= 2) {
      row += step;
    }
    for (step /= 2; step > 0; step /= 2) {
      row += step & (int) ((times[Math.min(row + step, end - 1)] - limit) >> 63);
    }
    return row + (int) ((times[row] - limit) >>> 63);
  }
}
