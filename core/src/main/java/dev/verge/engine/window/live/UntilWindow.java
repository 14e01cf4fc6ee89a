package dev.verge.engine.window.live;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.engine.window.UntilSummary;
import dev.verge.lang.logic.CoreForm.UntilForm;

/** Until and since, counted from the window's near end, as a fold of {@link UntilSummary}. */
final class UntilWindow extends TwoStackWindow {
  private long held = RobustnessBits.TRUE;
  private long best = RobustnessBits.FALSE;

  UntilWindow(UntilForm form) {
    super(form);
  }

  @Override
  void push(long[] rows, int at) {
    best = UntilSummary.join(future, held, best, rows[at], rows[at + 1]);
    held = Math.min(held, rows[at]);
  }

  @Override
  void pushIf(long[] rows, int at, long mask) {
    long left = Math.max(rows[at], mask ^ Long.MAX_VALUE);
    best =
        UntilSummary.join(future, held, best, left, Math.min(rows[at + 1], mask ^ Long.MIN_VALUE));
    held = Math.min(held, left);
  }

  @Override
  void foldSuffixes(long[] rows, int stride, int in, int first) {
    held = RobustnessBits.TRUE;
    best = RobustnessBits.FALSE;
    long suffixHeld = held;
    long suffixBest = best;
    for (int at = high - stride + in; at > first; at -= stride) {
      suffixBest = UntilSummary.join(future, rows[at], rows[at + 1], suffixHeld, suffixBest);
      suffixHeld = Math.min(suffixHeld, rows[at]);
      rows[at] = suffixHeld;
      rows[at + 1] = suffixBest;
    }
  }

  @Override
  long running() {
    return best;
  }

  @Override
  long withSuffix(long[] rows, int at) {
    return UntilSummary.join(future, rows[at], rows[at + 1], held, best);
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    held = channel.pass(held);
    best = channel.pass(best);
  }
}
