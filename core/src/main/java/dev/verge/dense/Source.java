package dev.verge.dense;

import dev.verge.robustness.Chunk;
import dev.verge.robustness.Keys;
import dev.verge.state.Channel;

/** A literal's curve, drawn from {@link Stretches}. */
final class Source extends Node {
  private final Literal literal;
  private final int index;
  private long latest;

  Source(Literal literal, int index) {
    super(false);
    this.literal = literal;
    this.index = index;
  }

  void add(long time, long[] words) {
    int place = Stretches.WORDS * index;
    double from = Keys.robustness(words[place + Stretches.FROM]);
    double to = Keys.robustness(words[place + Stretches.TO]);
    latest = words[place + Stretches.AT];
    if (from != to && !literal.isInterpolated()) {
      out.fill(words[place + Stretches.TURN], from);
      from = to;
    }
    out.add(time, 0, from, to, Keys.robustness(latest));
  }

  /** Draws the rows of a chunk, from one on, that {@link Stretches#skip} has taken. */
  void add(Stretches stretches, Chunk chunk, int first) {
    long[] keys = stretches.keys(index, chunk);
    long[] times = chunk.times();
    int offset = chunk.offset();
    long origin = stretches.origin();
    boolean interpolated = literal.isInterpolated();
    double from = Keys.robustness(literal.after(keys[first - 1]));
    for (int row = first, size = chunk.size(); row < size; row++) {
      double at = Keys.robustness(keys[row]);
      // A stretch that ends as it began is part of the next, unless that is a slope.
      if (at != from || interpolated || row == size - 1) {
        out.append(times[offset + row] - origin, 0, from, interpolated ? at : from, at);
      }
      from = Keys.robustness(literal.after(keys[row]));
    }
    latest = keys[chunk.size() - 1];
  }

  @Override
  void advance(long now, boolean ended) {
    if (ended || !literal.isInterpolated()) {
      out.fill(now, Keys.robustness(literal.after(latest)));
    }
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    latest = channel.pass(latest);
  }
}
