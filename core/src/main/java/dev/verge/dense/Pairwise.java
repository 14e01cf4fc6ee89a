package dev.verge.dense;

/** An operator that reads two curves side by side, in pieces within which they do not cross. */
abstract class Pairwise extends Node {
  private final Curve left;
  private final Curve right;
  private final Piece first = new Piece();
  private final Piece second = new Piece();
  private final Piece firstPart = new Piece();
  private final Piece secondPart = new Piece();

  Pairwise(boolean dual, Curve left, Curve right) {
    super(dual);
    this.left = left;
    this.right = right;
  }

  /** Takes the next pieces of the left and the right curve, which span the same time. */
  abstract void accept(Piece p, Piece q);

  @Override
  void advance(long now, boolean ended) {
    Piece p = first;
    Piece q = second;
    while (!left.isEmpty() && !right.isEmpty()) {
      left.take(right.nextTime(), right.nextFraction(), p, sign);
      right.take(p.end, p.endFraction, q, sign);
      if ((p.from < q.from && p.to > q.to) || (p.from > q.from && p.to < q.to)) {
        acceptUpToCrossing(p, q);
      }
      accept(p, q);
    }
  }

  private void acceptUpToCrossing(Piece p, Piece q) {
    double share = Piece.meeting(p.from, p.to, q.from, q.to);
    double value = Piece.valueAtMeeting(p.from, p.to, q.from, q.to);
    firstPart.set(p);
    if (firstPart.shorten(share, value)) {
      secondPart.set(firstPart);
      secondPart.from = q.from;
      accept(firstPart, secondPart);
      p.skip(firstPart, value);
      q.skip(firstPart, value);
    } else {
      p.from = value;
      q.from = value;
    }
  }
}
