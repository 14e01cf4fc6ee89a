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
    long[] a = left.keys;
    long[] b = right.keys;
    long[] out = keys;
    if (all) {
      for (int i = count; i < end; i++) {
        out[i] = Math.min(a[i], b[i]);
      }
    } else {
      for (int i = count; i < end; i++) {
        out[i] = Math.max(a[i], b[i]);
      }
    }
    count = end;
  }
}
