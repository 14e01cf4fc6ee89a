package dev.verge.robustness;

import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.List;
import java.util.stream.Stream;

/**
 * The recent samples' times, and the columns computed from them. All share one index, and slide
 * back to the front of their arrays together, so every loop runs over contiguous memory.
 */
final class Tape implements Stateful {
  private static final int SLACK = 256;

  long[] times = {};
  int size;

  /** No further sample will have a time up to this one. */
  long closed;

  /** Whether the log is over. */
  boolean ended;

  /** The time of the first sample, from which {@link Decisions} count. */
  long origin;

  /** How many rows have been dropped from the front. */
  long dropped;

  /** From this index on, samples are known to be {@link #period} apart. */
  int steadyFrom;

  private long period;
  private Node[] nodes = {};
  private Node[] operators = {};
  private final long[][] scratch = {{}, {}};

  /** Sets the columns. Among the operators, operands come before the nodes that read them. */
  void mount(List<Node> computed, List<Leaf> leaves, List<Tap> taps) {
    operators = computed.toArray(Node[]::new);
    nodes = Stream.of(computed, leaves, taps).flatMap(List::stream).toArray(Node[]::new);
  }

  /** Adds one sample's time, and returns its index. */
  int append(long time) {
    if (size == times.length) {
      makeRoom(1);
    }
    steadyFrom = size;
    times[size] = time;
    return size++;
  }

  /** One of two arrays, of at least that length, that any node may use for a moment. */
  long[] scratch(int which, int length) {
    if (scratch[which].length < length) {
      scratch[which] = new long[2 * length];
    }
    return scratch[which];
  }

  /** Adds the times of a chunk's rows from {@code row} on, and returns the first one's index. */
  int append(Chunk chunk, int row) {
    int rows = chunk.size() - row;
    if (size + rows > times.length) {
      makeRoom(rows);
    }
    if (dropped + size == 0) {
      origin = chunk.time(row);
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
    return at;
  }

  void advance() {
    for (Node node : operators) {
      node.advance(this);
    }
  }

  private void makeRoom(int rows) {
    int spent = size;
    for (Node node : nodes) {
      spent = Math.min(spent, node.oldest());
    }
    // Room for as many rows again as are kept makes moving cost a constant for each row.
    int needed = Math.addExact(Math.multiplyExact(2, size - spent), rows);
    resize(spent, needed <= times.length ? times.length : needed + needed / 8 + SLACK);
  }

  private void resize(int spent, int capacity) {
    times = Node.moved(times, spent, size, capacity);
    for (Node node : nodes) {
      node.move(spent, times.length);
    }
    size -= spent;
    dropped += spent;
    steadyFrom = Math.max(steadyFrom - spent, -1);
  }

  @Override
  public void transfer(Channel channel) {
    size = channel.pass(size);
    times = channel.pass(times, size);
    closed = channel.pass(closed);
    ended = channel.pass(ended);
    origin = channel.pass(origin);
    dropped = channel.pass(dropped);
    steadyFrom = channel.pass(steadyFrom);
    period = channel.pass(period);
    for (Node node : nodes) {
      node.transfer(channel);
    }
    resize(0, times.length);
  }
}
