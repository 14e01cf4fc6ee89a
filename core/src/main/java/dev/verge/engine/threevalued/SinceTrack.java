package dev.verge.engine.threevalued;

import dev.verge.lang.logic.Window;
import org.jspecify.annotations.Nullable;

/** {@code S} and {@code O}, and their duals, among them {@code H}. */
final class SinceTrack extends WindowTrack {
  SinceTrack(
      SampleTimeline timeline,
      Window window,
      boolean dual,
      @Nullable TruthTrack left,
      TruthTrack right) {
    super(timeline, window, dual, left, right);
    right.remembered = !bounded;
    if (left != null) {
      left.remembered = !bounded;
    }
  }

  @Override
  long probe(long at, AssumedFuture outlook) {
    long size = timeline.size();
    long low = windowStart(at);
    long high = windowEnd(at);
    if (left != null) {
      long stop = left.last(dual, low, at + 1, outlook);
      if (stop == at) {
        return atBreak(left, at, outlook, outlook);
      }
      low = Math.max(low, isStretch(stop) ? stop + 1 : stop);
    }
    long witness = right.last(!dual, low, high, outlook);
    if (witness < 0) {
      long next = right.first(!dual, Math.max(low, high), size, outlook);
      long enters =
          next == size || from == 0 ? next : timeline.reaching(timeline.time(next) + from);
      return TruthInterval.of(dual, Math.max(at + 1, enters));
    }
    long end = nextBreak(at + 1, size, outlook);
    if (bounded) {
      end = Math.min(end, timeline.reaching(timeline.time(lastOfRun(witness, outlook)) + to + 1));
    }
    return TruthInterval.of(
        !dual, witness == at ? Math.max(end, TruthInterval.end(right.run(at, outlook))) : end);
  }

  private long windowStart(long at) {
    return bounded ? timeline.reaching(timeline.time(at) - to) : 0;
  }

  private long windowEnd(long at) {
    return from == 0 ? at + 1 : timeline.reaching(timeline.time(at) - from + 1);
  }

  @Override
  long restsUntil(boolean prompt) {
    boolean steady = from == 0 && (!bounded || endsIn(dual) || right.endsIn(!dual));
    return steady || fresh() == NOWHERE ? FOREVER : RESTLESS;
  }

  @Override
  long watch(FailureWatch watch) {
    return from == 0 && !looksAhead && (!dual || endsIn(true))
        ? right.watch(watch)
        : FailureWatch.HOPELESS;
  }

  @Override
  long passOn(long start, long end) {
    if (end == 0) {
      return keepOperands(0, 0);
    }
    long at = Math.min(start, timeline.size() - 1);
    long oldest = bounded ? windowStart(at) : Math.min(at, windowEnd(at));
    long needed = keepOperands(oldest, end);
    return isTimed() ? Math.min(needed, oldest) : needed;
  }

  @Override
  long probeOld(long at, AssumedFuture outlook) {
    return probe(at, outlook);
  }

  @Override
  void archive(HistoryCompactor compactor, long goal) {
    renew();
    long end = Math.min(Math.min(goal, limit()), operandsFresh());
    CompactedHistory runs = fresh() < end ? compactor.solve(this, fresh(), end) : null;
    if (runs != null) {
      record(compactor.unknowns, runs);
    }
  }
}
