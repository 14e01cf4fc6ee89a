package dev.verge.robustness;

import dev.verge.state.Channel;
import dev.verge.state.Stateful;

/** A column of keys on a {@link Tape}, computed in order. Indexes are the tape's. */
abstract class Node implements Stateful {
  long[] keys = {};

  /** The keys before this index are final. */
  int count;

  /** Computes every key that the samples so far make final. Operands have advanced already. */
  void advance(Tape tape) {}

  /** The first index that this node may still read or write. */
  int oldest() {
    return count;
  }

  /** Drops so many rows from the front, and makes room for the tape's capacity. */
  void move(int rows, int capacity) {
    keys = moved(keys, rows, count, capacity);
    count -= rows;
  }

  /**
   * The elements from {@code from} to {@code to}, at the front of an array of at least that
   * capacity.
   */
  static long[] moved(long[] values, int from, int to, int capacity) {
    long[] target = values.length >= capacity ? values : new long[capacity];
    if (to > from) {
      System.arraycopy(values, from, target, 0, to - from);
    }
    return target;
  }

  @Override
  public void transfer(Channel channel) {
    count = channel.pass(count);
    keys = channel.pass(keys, count);
  }
}
