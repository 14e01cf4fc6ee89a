package dev.verge.logs.order;

import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.Rows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/**
 * Rows that wait to leave in order of time, equal ones in the order in which they came. Those that
 * arrive in order wait in a plain queue, and only the stragglers in a heap.
 */
public final class Holding {
  private static final int MOST_HELD = 4_000_000;

  private final Deque<Held> ordered = new ArrayDeque<>(4);
  private final PriorityQueue<Held> stragglers = new PriorityQueue<>(1);
  private long arrived;

  private record Held(long time, long order, Rows rows, int row) implements Comparable<Held> {
    @Override
    public int compareTo(Held other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  /** Refuses a log that has too many rows waiting, in all, now that these have come. */
  public static void limit(long held, Rows last, Reading reading) {
    if (held > MOST_HELD) {
      throw reading.error(
          last.line((int) Math.max(0, last.size() - (held - MOST_HELD))),
          "putting the log in order would hold more than "
              + MOST_HELD
              + " rows in memory at once"
              + (reading.options().reorder().isPresent() ? "; give a shorter --reorder" : ""));
    }
  }

  public void add(Rows rows, int row) {
    Held held = new Held(rows.time(row), arrived++, rows, row);
    (ordered.isEmpty() || ordered.getLast().time <= held.time ? ordered : stragglers).add(held);
  }

  /** Lets go of the rows that are more than a delay before the latest. Some row must be held. */
  public void releaseBehind(long delay, Rows into) {
    long latest = ordered.getLast().time;
    if (latest > Long.MIN_VALUE + delay) {
      release(latest - delay - 1, into);
    }
  }

  /** Lets go of the rows at or before a time. */
  public void release(long time, Rows into) {
    while (!ordered.isEmpty()) {
      Held other = stragglers.peek();
      boolean straggles = other != null && other.compareTo(ordered.getFirst()) < 0;
      Held first = straggles ? stragglers.element() : ordered.getFirst();
      if (first.time > time) {
        return;
      }
      (straggles ? stragglers : ordered).remove();
      into.add(first.rows, first.row);
    }
  }

  /** Copies the rows, in order, and goes on holding them. */
  public void copy(Rows into) {
    Stream.concat(ordered.stream(), stragglers.stream())
        .sorted()
        .forEach(held -> into.add(held.rows, held.row));
  }
}
