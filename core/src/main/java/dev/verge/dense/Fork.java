package dev.verge.dense;

import dev.verge.state.Channel;

/** Copies a curve for two readers. */
final class Fork extends Node {
  final Curve second = new Curve();
  private final Curve in;
  private final Piece piece = new Piece();

  Fork(Curve in) {
    super(false);
    this.in = in;
  }

  @Override
  void advance(long now, boolean ended) {
    while (!in.isEmpty()) {
      in.take(piece, 1);
      emit(piece, piece.from, piece.to, piece.at);
      second.add(piece.end, piece.endFraction, piece.from, piece.to, piece.at);
    }
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    second.transfer(channel);
  }
}
