package dev.verge.robustness;

/**
 * One end of a window: for each row, the first row that is beyond it. That is either so many rows
 * on, or more than a distance later; a negative distance looks back.
 */
record Edge(boolean timed, long distance) {
  static Edge rowsOn(int rows) {
    return new Edge(false, rows);
  }

  static Edge laterThan(long distance) {
    return new Edge(true, distance);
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
    // Each edge waits for the one before, so three stretches are walked at once.
    int third = rows / 3;
    int a = least;
    int b = of(times, row + third, a, most);
    int c = of(times, row + 2 * third, b, most);
    for (int i = 0; i < third; i++) {
      a = firstBeyond(times, a, most, times[row + i], distance);
      b = firstBeyond(times, b, most, times[row + third + i], distance);
      c = firstBeyond(times, c, most, times[row + 2 * third + i], distance);
      edges[i] = a;
      edges[third + i] = b;
      edges[2 * third + i] = c;
    }
    for (int i = 3 * third; i < rows; i++) {
      c = of(times, row + i, c, most);
      edges[i] = c;
    }
  }

  /**
   * The first row from {@code row} to {@code end} that is more than a distance after {@code now}.
   * It is mostly among the next three, where no branch could predict it.
   */
  static int firstBeyond(long[] times, int row, int end, long now, long distance) {
    long limit = now + distance + 1;
    if (row < end - 2 && times[row + 2] - limit >= 0) {
      return row + (int) (((times[row] - limit) >>> 63) + ((times[row + 1] - limit) >>> 63));
    }
    return search(times, row, end, limit);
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
