package dev.verge.truth;

/** A truth that comes from outside, and is settled at once. */
final class LeafTrack extends Track {
  final int slot;

  LeafTrack(Timeline timeline, int slot) {
    super(timeline);
    this.slot = slot;
  }

  /** Sets the truth at the newest position. */
  void set(boolean value) {
    if (frontier() < limit()) {
      extend(value, timeline.size());
    }
  }

  @Override
  long probe(long at, Outlook outlook) {
    throw new IllegalStateException("position " + at + " was never set");
  }

  @Override
  long passOn(long from, long to) {
    return NOWHERE;
  }
}
