package dev.verge.fleet.depot;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One task's {@link Count}s. Another thread may read them, and then sees recent values. */
public final class Tally {
  private final Map<Count, long[]> cells = new EnumMap<>(Count.class);

  Tally() {
    for (Count count : Count.values()) {
      cells.put(count, new long[1]);
    }
  }

  void add(Count count, long more) {
    Objects.requireNonNull(cells.get(count))[0] += more;
  }

  public long get(Count count) {
    return Objects.requireNonNull(cells.get(count))[0];
  }

  public long[] save() {
    return Stream.of(Count.values()).mapToLong(this::get).toArray();
  }

  /** Adds what a task had counted. After a change of parallelism there may be several, or none. */
  public void load(long[] saved) {
    int index = 0;
    for (Count count : Count.values()) {
      add(count, saved[index++]);
    }
  }
}
