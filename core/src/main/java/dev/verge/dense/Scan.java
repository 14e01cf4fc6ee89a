package dev.verge.dense;

import dev.verge.state.Channel;

/** {@code U} without a window at the instant 0 alone, for which it keeps no history. */
final class Scan extends Pairwise {
  private final Witness witness = new Witness();

  Scan(boolean dual, Curve left, Curve right) {
    super(dual, left, right);
  }

  @Override
  void accept(Piece p, Piece q) {
    witness.add(p, q);
  }

  @Override
  void advance(long now, boolean ended) {
    super.advance(now, ended);
    if (ended) {
      out.fill(0, sign * witness.best);
    }
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    witness.transfer(channel);
  }
}
