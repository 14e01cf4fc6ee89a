package dev.verge.dense;

/** A curve moved in time, and false where that takes it beyond either end of the run. */
final class Shift extends Node {
  /** So many pieces are added one by one, which joins those that are flat at one value. */
  private static final int FEW = 8;

  private final Curve in;
  private final long delay;
  private final Piece piece = new Piece();

  /** With a negative delay, the output at a time is the input at a later one. */
  Shift(boolean dual, Curve in, long delay) {
    super(dual);
    this.in = in;
    this.delay = delay;
  }

  @Override
  void advance(long now, boolean ended) {
    out.fill(Math.min(now, delay - 1), sign * BOTTOM);
    while (!in.isEmpty() && out.end < now) {
      boolean opening = out.end < Math.max(0, delay);
      if (!opening && in.size() > FEW && in.end + delay <= now) {
        out.addAll(in, delay);
        break;
      }
      in.take(opening ? Math.max(0, -delay) : now - delay, 0, piece, sign);
      piece.end += delay;
      if (!opening) {
        emit(piece, piece.from, piece.to, piece.at);
      } else if (piece.end >= 0) {
        emit(piece, BOTTOM, BOTTOM, piece.at);
      }
    }
    if (ended) {
      out.fill(now, sign * BOTTOM);
    }
  }
}
