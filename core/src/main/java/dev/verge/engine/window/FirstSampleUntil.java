package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;
import dev.verge.lang.logic.Window;
import org.jspecify.annotations.Nullable;

/**
 * {@code p U q} or its dual at one sample, in one pass. With no p it is {@code F q} or {@code G q}.
 */
final class FirstSampleUntil extends ColumnNode implements FirstSampleValue {
  /** Stands for a window that holds its first sample only. */
  static final Window ONE_SAMPLE = new Window(0, -1);

  private final long position;
  private final Window window;
  private final long flip;
  private final boolean deciding;
  private final @Nullable ColumnNode left;
  private final ColumnNode right;

  private boolean started;
  private boolean done;
  private long start;
  private long held = RobustnessBits.TRUE;
  private long best = RobustnessBits.FALSE;
  private long open;

  FirstSampleUntil(
      long position,
      Window window,
      boolean dual,
      boolean deciding,
      @Nullable ColumnNode left,
      ColumnNode right) {
    super(left, right);
    this.position = position;
    this.window = window;
    this.deciding = deciding;
    this.left = left;
    this.right = right;
    flip = dual ? -1 : 0;
    open = deciding ? DecisionTimes.OPEN : RobustnessBits.FALSE;
  }

  @Override
  void advance(SampleTimes tape) {
    int available = left == null ? right.count : Math.min(left.count, right.count);
    if (!started) {
      count = (int) Math.min(available, position - tape.dropped);
      started = count < available;
      if (!started) {
        return;
      }
      start = tape.times[count];
      if (window.equals(ONE_SAMPLE)) {
        best = right.key(count);
        open = RobustnessBits.FALSE;
        done = true;
      }
    }
    if (!done) {
      scan(tape, available);
    }
    count = done ? tape.size : available;
  }

  private void scan(SampleTimes tape, int available) {
    int first = after(tape.times, window.from() - 1, available);
    int end = after(tape.times, window.to(), available);
    long found = best;
    if (left == null) {
      found = Math.max(found, right.greatest(first, end, flip));
    } else {
      for (int row = count; row < end; row++) {
        found = row < first ? found : Math.max(found, Math.min(held, right.key(row) ^ flip));
        held = Math.min(held, left.key(row) ^ flip);
      }
    }
    best = found;
    done = end < available;
    int closer = after(tape.times, window.to() - 1, available);
    if (deciding
        && open == DecisionTimes.OPEN
        && (closer < available || tape.outlasts(start, window.to()))) {
      long closing =
          closer < available && !tape.ownClock ? tape.times[closer] : start + window.to();
      open = ~DecisionTimes.trueAfter(closing - tape.origin);
    }
  }

  /** The first unread row that is further than a distance from the start. */
  private int after(long[] times, long distance, int available) {
    return WindowEdge.firstBeyond(times, count, available, start, distance);
  }

  @Override
  public boolean isFinal() {
    return done;
  }

  @Override
  public long key() {
    return Math.max(best, Math.min(held, open)) ^ flip;
  }

  @Override
  public void transfer(StateChannel channel) {
    count = channel.pass(count);
    started = channel.pass(started);
    done = channel.pass(done);
    start = channel.pass(start);
    held = channel.pass(held);
    best = channel.pass(best);
    open = channel.pass(open);
  }
}
