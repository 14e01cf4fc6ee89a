package dev.verge.engine.window.live;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.CoreForm.UntilForm;

/** {@code F} and {@code O}: the greatest robustness in a window. */
final class MaxWindow extends TwoStackWindow {
  private long best = RobustnessBits.FALSE;

  MaxWindow(UntilForm form) {
    super(form);
  }

  /**
   * Like {@link #deliverBy}, for a window that starts at its sample. In a wide one the newest rows
   * seldom beat the rest, and then it does not matter which of the closing windows hold them.
   */
  void glide(
      long[] rows, int stride, int in, WindowKernel kernel, long flip, int filled, long closed) {
    int row = count;
    int newest = filled - 2 * stride;
    if (row + MOST_DUE * stride < middle && middle <= newest && newest <= high) {
      // If every row is final, this wraps round to a time that no row is after.
      long last = rows[filled] - 1 - to;
      long old = best;
      long news = Math.max(rows[newest + in], rows[newest + stride + in]);
      if (rows[row + MOST_DUE * stride] > last
          && news <= Math.max(old, rows[row + (MOST_DUE - 1) * stride + in])) {
        best = Math.max(old, news);
        high = filled;
        for (long time; (time = rows[row]) <= last; ) {
          long value = Math.max(old, rows[row + in]);
          row += stride;
          count = row;
          kernel.deliver(time, value ^ flip);
        }
        return;
      }
    }
    deliverBy(rows, stride, in, kernel, flip, filled, closed);
  }

  @Override
  void push(long[] rows, int at) {
    best = Math.max(best, rows[at]);
  }

  @Override
  void pushIf(long[] rows, int at, long mask) {
    best = Math.max(best, Math.min(rows[at], mask ^ Long.MIN_VALUE));
  }

  @Override
  void foldSuffixes(long[] rows, int stride, int in, int first) {
    long suffix = RobustnessBits.FALSE;
    for (int at = high - stride + in; at > first; at -= stride) {
      suffix = Math.max(suffix, rows[at]);
      rows[at] = suffix;
    }
    best = RobustnessBits.FALSE;
  }

  @Override
  long running() {
    return best;
  }

  @Override
  long withSuffix(long[] rows, int at) {
    return Math.max(rows[at], best);
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    best = channel.pass(best);
  }
}
