package dev.verge.robustness;

/** "And" or "or" of two columns. */
final class Junction extends Node {
  private final boolean all;
  private final Node left;
  private final Node right;

  Junction(boolean all, Node left, Node right) {
    this.all = all;
    this.left = left;
    this.right = right;
  }

  @Override
  void advance(Tape tape) {
    int end = Math.min(left.count, right.count);
    combine(all, left.keys, right.keys, keys, count, end);
    count = end;
  }

  /** The JIT vectorises these loops because all three arrays share one index. */
  static void combine(boolean all, long[] a, long[] b, long[] out, int from, int to) {
    if (all) {
      for (int i = from; i < to; i++) {
        out[i] = Math.min(a[i], b[i]);
      }
    } else {
      for (int i = from; i < to; i++) {
        out[i] = Math.max(a[i], b[i]);
      }
    }
  }
}
