package dev.verge.engine.window;

/** "And" or "or" of two columns. */
final class ColumnJunction extends ColumnNode {
  private final boolean all;
  private final ColumnNode left;
  private final ColumnNode right;

  ColumnJunction(boolean all, ColumnNode left, ColumnNode right) {
    super(left, right);
    this.all = all;
    this.left = left;
    this.right = right;
  }

  @Override
  void advance(SampleTimes tape) {
    int end = Math.min(left.count, right.count);
    reserve(end);
    while (end - count >= ScratchArrays.FEW) {
      int rows = ScratchArrays.batch(end - count);
      long[] both = tape.scratch().first(left.keys, count - left.base, rows);
      combine(all, both, tape.scratch().second(right.keys, count - right.base, rows), rows);
      add(both, 0, rows);
    }
    for (; count < end; count++) {
      keys[count - base] = of(all, left.key(count), right.key(count));
    }
  }

  static long of(boolean all, long a, long b) {
    return all ? Math.min(a, b) : Math.max(a, b);
  }

  /** Combines the first so many keys of one array with those of another. */
  static void combine(boolean all, long[] keys, long[] others, int rows) {
    if (all) {
      for (int i = 0; i < rows; i++) {
        keys[i] = Math.min(keys[i], others[i]);
      }
    } else {
      for (int i = 0; i < rows; i++) {
        keys[i] = Math.max(keys[i], others[i]);
      }
    }
  }
}
