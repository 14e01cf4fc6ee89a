package dev.verge.fleet.vehicles;

import java.util.Arrays;

/** One task's {@link JobCounter}s. Another thread may read them, and then sees recent values. */
@SuppressWarnings("EnumOrdinal") // Their order is that of saved state.
public final class TaskCounters {
  private final long[] counts = new long[JobCounter.values().length];

  void add(JobCounter count, long more) {
    counts[count.ordinal()] += more;
  }

  public long get(JobCounter count) {
    return counts[count.ordinal()];
  }

  public long[] save() {
    return counts.clone();
  }

  /** Adds what a task had counted. After a change of parallelism there may be several, or none. */
  public void load(long[] saved) {
    Arrays.setAll(counts, index -> counts[index] + saved[index]);
  }
}
