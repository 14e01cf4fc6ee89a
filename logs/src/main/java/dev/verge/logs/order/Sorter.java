package dev.verge.logs.order;

import dev.verge.logs.LiveLog;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.Rows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows by time, keeping the order of equal ones. A row is held until nothing before or at its
 * time can follow: by the format's own word, because a row beyond the allowed delay has come, or
 * because a live stream has been silent for longer. So the rows of one instant always leave in one
 * block.
 */
public final class Sorter implements RowSource {
  private static final int MOST_HELD = 4_000_000;

  private final RowSource source;
  private final Reading reading;
  private final boolean byKey;
  private final Map<String, Queue> queues = new LinkedHashMap<>();
  private long arrived;
  private long released;
  private long lastSweep;
  private boolean ended;

  private record Held(long time, long order, Rows rows, int row) implements Comparable<Held> {
    @Override
    public int compareTo(Held other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  /** Rows that arrive in order wait in a plain queue, and only the stragglers in a heap. */
  private static final class Queue {
    final Deque<Held> ordered = new ArrayDeque<>();
    final PriorityQueue<Held> stragglers = new PriorityQueue<>();
    long lastHeard;

    void add(Held held) {
      (ordered.isEmpty() || ordered.getLast().time <= held.time ? ordered : stragglers).add(held);
    }

    /** Takes the earliest row if it is at or before a time. */
    @Nullable Held pollUpTo(long time) {
      Held first = ordered.peek();
      Held other = stragglers.peek();
      if (other != null && (first == null || other.compareTo(first) < 0)) {
        return other.time <= time ? stragglers.poll() : null;
      }
      return first != null && first.time <= time ? ordered.poll() : null;
    }
  }

  /** If {@code byKey}, the rows of each key are sorted apart from the others. */
  public Sorter(RowSource source, Reading reading, boolean byKey) {
    this.source = source;
    this.reading = reading;
    this.byKey = byKey && !reading.isUnsorted();
  }

  @Override
  public @Nullable Rows next() {
    if (ended) {
      return null;
    }
    Rows rows = source.next();
    ended = rows == null;
    Rows sorted = reading.newRows(rows == null ? 0 : rows.size());
    if (rows == null) {
      for (Queue queue : queues.values()) {
        release(queue, Long.MAX_VALUE, sorted);
      }
      return sorted;
    }
    long delay = reading.options().reorder().orElse(0);
    long now = source instanceof Patience live ? live.waited() : 0;
    for (int row = 0; row < rows.size(); row++) {
      Queue queue = queue(byKey ? reading.key(rows, row) : "");
      queue.lastHeard = now;
      long time = rows.time(row);
      queue.add(new Held(time, arrived++, rows, row));
      if (!reading.isUnsorted() && time > Long.MIN_VALUE + delay) {
        release(queue, queue.ordered.getLast().time - delay - 1, sorted);
      }
    }
    if (now - lastSweep >= Patience.TICK) {
      lastSweep = now;
      for (Queue queue : queues.values()) {
        if (now - queue.lastHeard - LiveLog.REORDER_GRACE > delay) {
          release(queue, Long.MAX_VALUE, sorted);
        }
      }
    }
    if (rows.settled() > Long.MIN_VALUE) {
      release(queue(""), rows.settled() - 1, sorted);
    }
    if (arrived - released > MOST_HELD) {
      throw reading.error(
          "putting it in order would hold more than " + MOST_HELD + " rows in memory at once");
    }
    return sorted;
  }

  private Queue queue(String key) {
    return queues.computeIfAbsent(key, unused -> new Queue());
  }

  private void release(Queue queue, long time, Rows sorted) {
    for (Held held; (held = queue.pollUpTo(time)) != null; released++) {
      sorted.add(held.rows, held.row);
    }
  }

  @Override
  public void close() {
    source.close();
  }
}
