package dev.verge.dense;

import dev.verge.state.Channel;
import dev.verge.state.Stateful;

/**
 * For each recent instant, the highest value of a curve from then until now. This never rises, so
 * each new piece only replaces a tail of it, at a constant cost on average.
 */
final class Peaks implements Stateful {
  /** The peaks, each moved later by the lead. */
  final Curve curve = new Curve();

  private final long lead;
  private final boolean withOldest;
  private final Piece last = new Piece();

  /** Without {@code withOldest}, the peak for an instant leaves out that instant itself. */
  Peaks(long lead, boolean withOldest) {
    this.lead = lead;
    this.withOldest = withOldest;
    curve.restart(0, 0);
  }

  /** Whether a piece is highest at its end, so that nothing before its end can be a peak. */
  static boolean rises(Piece piece) {
    return piece.from < piece.to || (piece.from == piece.to && piece.from < piece.at);
  }

  void add(Piece piece) {
    boolean rising = (piece.end == 0 && piece.endFraction == 0) || rises(piece);
    if (!rising) {
      addFalling(piece);
    }
    close(piece, rising);
  }

  /** Takes a piece that does not rise, but for its end. {@link #close} must follow. */
  void addFalling(Piece piece) {
    if (!curve.isEmpty() && curve.last() < piece.from) {
      raise(piece.from, piece.start + lead, piece.startFraction, piece.from);
    }
    double at = piece.at > piece.to && withOldest ? piece.to : atEnd(piece);
    curve.add(piece.end + lead, piece.endFraction, piece.from, piece.to, at);
  }

  /** Takes the end of a falling piece, or the whole of a rising one. */
  void close(Piece piece, boolean rising) {
    if (rising || piece.at > piece.to) {
      raise(
          piece.at >= piece.to ? piece.at : piece.to,
          piece.end + lead,
          piece.endFraction,
          atEnd(piece));
    }
  }

  private double atEnd(Piece piece) {
    return withOldest ? piece.at : Node.BOTTOM;
  }

  /** Lifts all that is below a value up to it, and goes on at that value until a time. */
  private void raise(double value, long time, double fraction, double at) {
    curve.dropLastUpTo(value);
    if (!curve.isEmpty() && curve.last() < value) {
      curve.peek(curve.size() - 1, last, 1);
      curve.dropLast(1);
      if (last.to >= value
          || last.shorten(Piece.meeting(last.from, last.to, value, value), value)) {
        curve.append(last.end, last.endFraction, last.from, last.to, value);
      }
    }
    if (Curve.isBefore(curve.end, curve.endFraction, time, fraction)) {
      curve.append(time, fraction, value, value, at);
    }
  }

  @Override
  public void transfer(Channel channel) {
    curve.transfer(channel);
  }
}
