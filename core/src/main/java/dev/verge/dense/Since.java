package dev.verge.dense;

import dev.verge.state.Channel;

/** {@code S} without a window. */
final class Since extends Relay {
  private double latest = BOTTOM;

  Since(boolean dual, Curve left, Curve right) {
    super(dual, left, right);
  }

  @Override
  void accept(Piece p, Piece q) {
    double k = carry(p.from, q.from, latest);
    latest = value(p.at, q.at, carry(p.to, q.to, k));
    draw(p, q, k, latest);
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    latest = channel.pass(latest);
  }
}
