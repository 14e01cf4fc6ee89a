package dev.verge.engine.threevalued;

/** {@code X}, {@code Y} and their weak forms. */
final class NextTrack extends TruthTrack {
  private final boolean future;
  private final boolean weak;
  private final TruthTrack operand;

  NextTrack(SampleTimeline timeline, boolean future, boolean weak, TruthTrack operand) {
    super(timeline);
    this.future = future;
    this.weak = weak;
    this.operand = operand;
  }

  @Override
  long probe(long at, AssumedFuture outlook) {
    int step = future ? 1 : -1;
    if (at + step == timeline.size()) {
      return TruthInterval.of(outlook.endsHere() ? weak : outlook == AssumedFuture.BEST, at + 1);
    }
    if (at + step < 0) {
      return TruthInterval.of(weak, 1);
    }
    long run = operand.run(at + step, outlook);
    return TruthInterval.of(
        TruthInterval.value(run), Math.min(timeline.size(), TruthInterval.end(run) - step));
  }

  @Override
  long restsUntil(boolean prompt) {
    boolean steady =
        !future
            && ((endsIn(true) && operand.endsIn(true)) || (endsIn(false) && operand.endsIn(false)));
    return steady || fresh() == NOWHERE ? FOREVER : RESTLESS;
  }

  @Override
  long watch(FailureWatch watch) {
    return future || (!looksAhead && operand.endsIn(true))
        ? operand.watch(watch)
        : FailureWatch.HOPELESS;
  }

  @Override
  long passOn(long from, long to) {
    if (!future) {
      return operand.keepOnly(Math.max(0, from - 1), to);
    }
    return operand.keepOnly(from + 1, to == NOWHERE || to == 0 ? to : to + 1);
  }

  @Override
  void archive(HistoryCompactor compactor, long goal) {
    renew();
    int step = future ? 1 : -1;
    long end = Math.min(Math.min(goal, limit()), operand.fresh() - Math.max(0, step));
    for (long at = fresh(); at < end; at = archived()) {
      long next = Math.min(end, operand.conditionEnd(at + step) - step);
      record(compactor.unknowns, operand.condition(at + step), next);
    }
  }
}
