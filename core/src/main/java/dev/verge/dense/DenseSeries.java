package dev.verge.dense;

import dev.verge.Requirement.RobustnessListener;
import dev.verge.flow.Series;
import dev.verge.logic.Formula;
import dev.verge.robustness.Chunk;
import dev.verge.state.Channel;
import dev.verge.state.LongQueue;
import java.util.List;

/** Hands a requirement's robustness at each sample to a listener, as soon as it is final. */
public final class DenseSeries implements Series {
  private final Stretches stretches;
  private final Columns columns;
  private final Bounds bounds;
  private final RobustnessListener listener;
  private final Piece scratch = new Piece();

  /** For each sample that waits: its time on the log's clock, and its place on the curve. */
  private final LongQueue waiting = new LongQueue();

  public DenseSeries(Formula formula, Stretches stretches, RobustnessListener listener) {
    this.listener = listener;
    this.stretches = stretches;
    columns = new Columns(stretches.slots());
    bounds = new Bounds(List.of(formula), stretches, false);
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    add(time, lower, upper);
    deliver(false);
  }

  /** Takes a chunk from a row on. */
  public void add(Chunk chunk, int from) {
    columns.open(chunk);
    for (int row = from; row < chunk.size(); row++) {
      columns.read(row);
      add(chunk.time(row), columns.lower, columns.upper);
    }
    deliver(false);
  }

  private void add(long time, long[] lower, long[] upper) {
    stretches.sample(time, lower, upper);
    bounds.add();
    waiting.add(time);
    waiting.add(stretches.clock());
  }

  @Override
  public void advance(long time) {
    stretches.advance(time);
    deliver(false);
  }

  @Override
  public void finish() {
    if (stretches.clock() >= 0) {
      deliver(true);
    }
  }

  private void deliver(boolean ended) {
    bounds.advance(ended);
    Curve lower = bounds.lower(0);
    Curve upper = bounds.upper(0);
    long next = waiting.start();
    for (; next < waiting.end() && waiting.get(next + 1) <= lower.end; next += 2) {
      long place = waiting.get(next + 1);
      double value = lower.valueAt(place, scratch);
      listener.accept(
          waiting.get(next),
          bounds.isForked() ? Bounds.agreed(value, upper.valueAt(place, scratch)) : value + 0.0);
    }
    waiting.dropBefore(next);
  }

  @Override
  public void transfer(Channel channel) {
    stretches.transfer(channel);
    bounds.transfer(channel);
    waiting.transfer(channel);
  }
}
