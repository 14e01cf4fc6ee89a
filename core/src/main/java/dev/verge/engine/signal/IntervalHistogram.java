package dev.verge.engine.signal;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;

/**
 * Counts intervals of time in buckets that are a sixteenth of an octave wide, so that a percentile
 * is at most 6% too high. Only the buckets from the shortest interval to the longest take room.
 */
final class IntervalHistogram implements Stateful {
  private static final int STEP_BITS = 4;
  private static final long[] EMPTY = {};

  /** Shorter intervals count as this long, 8.4 ms: no limit of silence depends on them. */
  private static final long SHORTEST = 1 << 23;

  private long[] counts = EMPTY;
  private int first;
  private long total;

  /** Counts so many intervals of one length. Those of length 0 are between rows of one time. */
  void add(long interval, long count) {
    if (interval > 0 && count > 0) {
      int bucket = bucket(interval);
      if (bucket < first || bucket >= first + counts.length) {
        cover(bucket);
      }
      counts[bucket - first] += count;
      total += count;
    }
  }

  long total() {
    return total;
  }

  /** The 90th percentile of two histograms together, less one interval unless that is 0. */
  static long percentile(IntervalHistogram some, IntervalHistogram others, long aside) {
    long total = some.total + others.total - (aside > 0 ? 1 : 0);
    // Counting from the top, which is where the interval that is set aside lies.
    long above = total / 10 + (aside > 0 ? 1 : 0);
    int bucket = Math.max(some.first + some.counts.length, others.first + others.counts.length);
    for (; bucket > bucket(SHORTEST) && total > 0; bucket--) {
      above -= some.count(bucket) + others.count(bucket);
      if (above < 0) {
        return longestIn(bucket);
      }
    }
    return SHORTEST;
  }

  private long count(int bucket) {
    return bucket >= first && bucket < first + counts.length ? counts[bucket - first] : 0;
  }

  private static int bucket(long interval) {
    long length = Math.max(interval, SHORTEST);
    int shift = Long.SIZE - 1 - Long.numberOfLeadingZeros(length) - STEP_BITS;
    return (shift << STEP_BITS) + (int) (length >> shift) - (1 << STEP_BITS);
  }

  private static long longestIn(int bucket) {
    long step = (bucket & ((1 << STEP_BITS) - 1)) + (1L << STEP_BITS);
    return ((step + 1) << (bucket >> STEP_BITS)) - 1;
  }

  private void cover(int bucket) {
    if (counts.length == 0) {
      first = bucket;
    }
    int from = Math.min(first, bucket);
    long[] wider = new long[Math.max(first + counts.length, bucket + 1) - from];
    System.arraycopy(counts, 0, wider, first - from, counts.length);
    counts = wider;
    first = from;
  }

  @Override
  public void transfer(StateChannel channel) {
    int size = channel.passCount(counts.length);
    counts = size == counts.length ? counts : size == 0 ? EMPTY : new long[size];
    total = 0;
    first = size == 0 ? 0 : channel.pass(first);
    for (int bucket = 0; bucket < size; bucket++) {
      counts[bucket] = channel.pass(counts[bucket]);
      total += counts[bucket];
    }
  }
}
