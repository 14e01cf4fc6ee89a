package dev.verge.engine.window.live;

/** "Or" of two operands of which at least one looks ahead. */
final class LiveJunction extends LiveOperator {
  /** Two rows are always written, since how many are final varies at random with the jitter. */
  void follow(long[] rows, int stride, int in, int out, long flip, int filled) {
    int row = count;
    do {
      rows[row + out] = Math.max(rows[row + in], rows[row + in + 1]) ^ flip;
      row += stride;
      rows[row + out] = Math.max(rows[row + in], rows[row + in + 1]) ^ flip;
      row += stride;
    } while (row < filled);
    count = filled;
  }

  @Override
  int oldest(int stride) {
    return count;
  }
}
