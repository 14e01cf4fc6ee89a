package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;

/**
 * "And" or "or" of two columns, computed only where it is read. Of the p in {@code G p}, a check
 * wants the least key and the false rows, and no column has to be written for those.
 */
final class UnstoredJunction extends ColumnNode {
  /** All ones for "and", which is "or" of the flipped keys. */
  private final long dual;

  private final ColumnNode left;
  private final ColumnNode right;

  UnstoredJunction(boolean all, ColumnNode left, ColumnNode right) {
    super(left, right);
    dual = all ? -1 : 0;
    this.left = left;
    this.right = right;
  }

  @Override
  void advance(SampleTimes tape) {
    count = Math.min(left.count, right.count);
  }

  @Override
  int oldest() {
    return oldestRead();
  }

  @Override
  long read(int row) {
    return Math.max(left.key(row) ^ dual, right.key(row) ^ dual) ^ dual;
  }

  @Override
  long greatest(int from, int to, long flip) {
    if (flip != dual) {
      return ~leastOfGreater(from, to);
    }
    return Math.max(left.greatest(from, to, flip), right.greatest(from, to, flip));
  }

  private long leastOfGreater(int from, int to) {
    long[] lefts = left.keys;
    long[] rights = right.keys;
    int shift = left.base - right.base;
    long flip = dual;
    long least = RobustnessBits.TRUE;
    for (int at = from - left.base, end = to - left.base; at < end; at++) {
      least = Math.min(least, Math.max(lefts[at] ^ flip, rights[at + shift] ^ flip));
    }
    return least;
  }

  @Override
  public void transfer(StateChannel channel) {
    count = channel.pass(count);
  }
}
