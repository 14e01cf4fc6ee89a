package dev.verge.signal;

import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The set of inputs that have been set since the last sample. The first 64 need no array. */
final class Renewals implements Stateful {
  private final long expected;
  private final long @Nullable [] expectedRest;
  private final long[] rest;
  private long first;

  /** A sample is complete if it renews the inputs marked here. */
  Renewals(boolean[] fed) {
    rest = new long[Math.max(0, fed.length - 1) / Long.SIZE];
    for (int input = 0; input < fed.length; input++) {
      if (fed[input]) {
        add(input);
      }
    }
    expected = first;
    expectedRest = rest.length == 0 ? null : rest.clone();
    clear();
  }

  void add(int input) {
    if (input < Long.SIZE) {
      first |= 1L << input;
    } else {
      rest[input / Long.SIZE - 1] |= 1L << input;
    }
  }

  boolean has(int input) {
    return ((input < Long.SIZE ? first : rest[input / Long.SIZE - 1]) & (1L << input)) != 0;
  }

  /** Adds some of the first 64, as bits. */
  void addAll(long bits) {
    first |= bits;
  }

  boolean areComplete() {
    return first == expected && (expectedRest == null || Arrays.equals(rest, expectedRest));
  }

  boolean clearIfComplete() {
    boolean complete = areComplete();
    if (complete) {
      clear();
    }
    return complete;
  }

  void fill() {
    first = expected;
    if (expectedRest != null) {
      System.arraycopy(expectedRest, 0, rest, 0, rest.length);
    }
  }

  void clear() {
    first = 0;
    if (expectedRest != null) {
      Arrays.fill(rest, 0);
    }
  }

  @Override
  public void transfer(Channel channel) {
    first = channel.pass(first);
    channel.passAll(rest);
  }
}
