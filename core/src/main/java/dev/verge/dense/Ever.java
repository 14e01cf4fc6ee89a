package dev.verge.dense;

import dev.verge.state.Channel;

/** {@code F} without a window, of which nothing is final before the run ends. */
final class Ever extends Node {
  private final Curve in;
  private final Peaks peaks = new Peaks(0, true);
  private final Piece piece = new Piece();
  private double highest = BOTTOM;

  Ever(boolean dual, Curve in) {
    super(dual);
    this.in = in;
  }

  @Override
  void advance(long now, boolean ended) {
    while (!in.isEmpty()) {
      in.take(piece, sign);
      highest = Math.max(Math.max(highest, piece.at), Math.max(piece.from, piece.to));
      peaks.add(piece);
    }
    if (ended) {
      out.fill(0, sign * highest);
      while (!peaks.curve.isEmpty()) {
        peaks.curve.take(piece, 1);
        emit(piece, piece.from, piece.to, piece.at);
      }
    }
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    peaks.transfer(channel);
    highest = channel.pass(highest);
  }
}
