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
