package dev.verge.engine.threevalued;

/** A truth that comes from outside, and is settled at once. */
final class LeafTrack extends TruthTrack {
  final int slot;

  /** Its bit in a letter of {@link LeafTracks}. */
  long bit;

  LeafTrack(SampleTimeline timeline, int slot) {
    super(timeline);
    this.slot = slot;
  }

  /** Sets the truth of the positions before one that have none yet. */
  void set(boolean value, long end) {
    if (frontier() < Math.min(limit(), end)) {
      extend(value, end);
    }
  }

  @Override
  long probe(long at, AssumedFuture outlook) {
    // Only in dense time, after the last sample of something that is interpolated.
    boolean held = TruthInterval.value(run(frontier() - 1, outlook));
    return TruthInterval.of(
        outlook.endsHere() ? held : outlook == AssumedFuture.BEST, timeline.size());
  }

  @Override
  long watch(FailureWatch watch) {
    return lastValue() ? bit : FailureWatch.HOPELESS;
  }

  @Override
  long passOn(long from, long to) {
    return NOWHERE;
  }

  @Override
  void archive(HistoryCompactor compactor, long goal) {}
}
