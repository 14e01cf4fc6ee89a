package dev.verge.dense;

import dev.verge.robustness.Keys;
import dev.verge.state.Channel;

/** A literal's curve, drawn from {@link Stretches}. */
final class Source extends Node {
  private final Literal literal;
  private final int place;
  private long latest;

  Source(Literal literal, int index) {
    super(false);
    this.literal = literal;
    place = Stretches.WORDS * index;
  }

  void add(long time, long[] words) {
    double from = Keys.robustness(words[place + Stretches.FROM]);
    double to = Keys.robustness(words[place + Stretches.TO]);
    latest = words[place + Stretches.AT];
    if (from != to && !literal.isInterpolated()) {
      out.fill(words[place + Stretches.TURN], from);
      from = to;
    }
    out.add(time, 0, from, to, Keys.robustness(latest));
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
