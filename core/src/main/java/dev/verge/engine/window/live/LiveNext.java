package dev.verge.engine.window.live;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.CoreForm.NextForm;

/** {@code X} and {@code Y}: gives each sample its operand's value at the next or previous one. */
final class LiveNext extends LiveOperator {
  private final boolean future;
  private final boolean hasColumn;

  /** The value where the run has no such sample. {@link #step} keeps its last value here. */
  private long edge;

  /** Whether it has written the value of the first sample. */
  private boolean started;

  LiveNext(NextForm form, boolean looksAhead) {
    future = form.future();
    hasColumn = looksAhead;
    edge = RobustnessBits.of(form.weak());
  }

  /** For {@code Y} of an operand that does not look ahead. */
  long step(long value) {
    long previous = edge;
    edge = value;
    return previous;
  }

  /** Writes the values that have become final, in a table whose rows go up to {@code end}. */
  void follow(
      long[] rows, int stride, int in, int out, long flip, int filled, int end, long closed) {
    int shift = future ? stride : -stride;
    for (;
        count < end && (count + shift < filled || closed == WindowKernel.ENDED);
        count += stride) {
      boolean exists = future ? count + stride < end : started;
      rows[count + out] = (exists ? rows[count + shift + in] : edge) ^ flip;
      started = true;
    }
  }

  @Override
  int oldest(int stride) {
    return hasColumn ? Math.max(0, future ? count : count - stride) : Integer.MAX_VALUE;
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    edge = channel.pass(edge);
    started = channel.pass(started);
  }
}
