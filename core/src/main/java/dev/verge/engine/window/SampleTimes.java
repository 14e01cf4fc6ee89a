package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recent samples' times, by which it numbers the rows of the columns computed from them. */
final class SampleTimes implements Stateful {
  long[] times = {};
  int size;

  /** No further sample will have a time up to this one. */
  long closed;

  /** Whether the log is over. */
  boolean ended;

  /** When a recorded log is over, which may be after its last sample. */
  long end = Long.MIN_VALUE;

  /** As {@link Chunk#hasOwnClock}. */
  boolean ownClock;

  /** The time of the first sample, from which {@link DecisionTimes} count. */
  long origin;

  /** How many rows have been dropped from the front. */
  long dropped;

  /** From this index on, samples are known to be {@link #period} apart. */
  int steadyFrom;

  private long period;
  private ColumnNode[] nodes = {};
  private ColumnNode[] operators = {};
  private @Nullable ScratchArrays scratch;

  /** Sets the columns. Among the operators, operands come before the nodes that read them. */
  void mount(List<ColumnNode> computed, List<LeafColumn> leaves, List<ColumnReader> taps) {
    operators = computed.toArray(ColumnNode[]::new);
    nodes = Stream.of(leaves, computed, taps).flatMap(List::stream).toArray(ColumnNode[]::new);
  }

  void append(long time) {
    if (size == times.length) {
      makeRoom(1);
    }
    steadyFrom = size;
    times[size++] = time;
  }

  ScratchArrays scratch() {
    if (scratch == null) {
      scratch = new ScratchArrays();
    }
    return scratch;
  }

  /** Adds the times of a chunk's rows from one on. */
  void append(Chunk chunk, int row) {
    scratch = chunk.scratch();
    ownClock = chunk.hasOwnClock();
    int rows = chunk.size() - row;
    if (size + rows > times.length) {
      makeRoom(rows);
    }
    if (dropped + size == 0) {
      origin = chunk.time(row);
      end = Long.MIN_VALUE;
    }
    int at = size;
    System.arraycopy(chunk.times(), chunk.offset() + row, times, at, rows);
    size += rows;
    if (chunk.period() <= 0) {
      steadyFrom = size;
    } else if (chunk.period() != period) {
      steadyFrom = at;
    }
    period = chunk.period();
  }

  /** As {@link Chunk#period}, for the rows from one on. */
  long periodFrom(int row) {
    return row >= steadyFrom ? period : 0;
  }

  /** Whether a recorded log ended no sooner than a distance after a time. */
  boolean outlasts(long time, long distance) {
    return end >= time && end - time >= distance;
  }

  void advance() {
    for (ColumnNode node : operators) {
      node.advance(this);
    }
  }

  private void makeRoom(int rows) {
    int spent = size;
    for (ColumnNode node : nodes) {
      spent = Math.min(spent, node.oldest());
    }
    times = ColumnNode.moved(times, spent, size, rows);
    for (ColumnNode node : nodes) {
      node.renumber(spent);
    }
    size -= spent;
    dropped += spent;
    steadyFrom = Math.max(steadyFrom - spent, -1);
  }

  @Override
  public void transfer(StateChannel channel) {
    makeRoom(0);
    size = channel.passCount(size);
    times = channel.pass(times, size);
    closed = channel.pass(closed);
    ended = channel.pass(ended);
    origin = channel.pass(origin);
    dropped = channel.pass(dropped);
    steadyFrom = channel.pass(steadyFrom);
    period = channel.pass(period);
    for (ColumnNode node : nodes) {
      node.transfer(channel);
    }
  }
}
