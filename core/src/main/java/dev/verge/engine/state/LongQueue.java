package dev.verge.engine.state;

/**
 * A growing ring of longs, addressed by how many were added before each. It allocates only when it
 * holds more than ever before.
 */
public final class LongQueue implements Stateful {
  private long[] ring = new long[4];
  private long start;
  private long end;

  /** The index of the oldest element kept. */
  public long start() {
    return start;
  }

  /** The index that the next element will get. */
  public long end() {
    return end;
  }

  public boolean isEmpty() {
    return start == end;
  }

  public long get(long index) {
    return ring[(int) index & (ring.length - 1)];
  }

  public long first() {
    return get(start);
  }

  public long last() {
    return get(end - 1);
  }

  public void add(long value) {
    if (end - start == ring.length) {
      grow();
    }
    ring[(int) end++ & (ring.length - 1)] = value;
  }

  /** Adds a range of an array, with a constant added to each element. */
  public void addAll(long[] values, int from, int to, long shift) {
    while (end - start + to - from > ring.length) {
      grow();
    }
    for (int index = from; index < to; index++) {
      ring[(int) (end + index - from) & (ring.length - 1)] = values[index] + shift;
    }
    end += to - from;
  }

  /** Forgets the elements before an index. */
  public void dropBefore(long index) {
    start = Math.clamp(index, start, end);
  }

  /**
   * In a queue that never falls, the index of the first element that is at least this; else the
   * end.
   */
  public long search(long value) {
    if (isEmpty() || last() < value) {
      return end;
    }
    long first = first();
    if (first >= value) {
      return start;
    }
    // Evenly spaced elements are found at the first guess; the others by doubling away from it.
    long low = start;
    long high = end - 1;
    long probe = low + (long) ((double) (value - first) / (last() - first) * (high - low));
    for (long stride = 1; high - low > 1; stride *= 2) {
      if (probe <= low || probe >= high) {
        probe = stride > 2 ? (low + high) >>> 1 : Math.clamp(probe, low + 1, high - 1);
      }
      if (get(probe) < value) {
        low = probe;
        probe += stride;
      } else {
        high = probe;
        probe -= stride;
      }
      stride = Math.min(stride, ring.length);
    }
    return high;
  }

  /** The same, and quicker if the answer is a guess or just after it. Any guess will do. */
  public long search(long value, long guess) {
    if (guess > start && guess < end && get(guess - 1) < value) {
      for (long index = guess; index < end && index <= guess + 2; index++) {
        if (get(index) >= value) {
          return index;
        }
      }
    }
    return search(value);
  }

  private void grow() {
    long[] larger = new long[2 * ring.length];
    for (long index = start; index < end; index++) {
      larger[(int) index & (larger.length - 1)] = get(index);
    }
    ring = larger;
  }

  @Override
  public void transfer(StateChannel channel) {
    long passed = start;
    start = channel.pass(start);
    end = start + channel.passCount((int) (end - passed));
    if (end - start > ring.length) {
      ring = new long[2 * Integer.highestOneBit((int) (end - start))];
    }
    int from = (int) start & (ring.length - 1);
    int to = from + (int) (end - start);
    channel.passRange(ring, from, Math.min(to, ring.length));
    if (to > ring.length) {
      channel.passRange(ring, 0, to - ring.length);
    }
  }
}
