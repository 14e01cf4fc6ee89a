package dev.verge.dense;

/** The instant 0 of a curve. The rest is thrown away. */
final class First extends Node {
  private final Curve in;
  private final Piece piece = new Piece();

  First(Curve in) {
    super(false);
    this.in = in;
  }

  @Override
  void advance(long now, boolean ended) {
    while (!in.isEmpty()) {
      in.take(piece, 1);
      out.fill(0, piece.at);
    }
  }
}
