package dev.verge.engine.threevalued;

import org.jspecify.annotations.Nullable;

/** "And" or "or". */
final class JunctionTrack extends TruthTrack {
  private final boolean all;
  final TruthTrack[] operands;
  private final long[] watched;

  JunctionTrack(SampleTimeline timeline, boolean all, TruthTrack[] operands) {
    super(timeline);
    this.all = all;
    this.operands = operands;
    watched = new long[operands.length];
  }

  @Override
  long probe(long at, AssumedFuture outlook) {
    return join(at, outlook);
  }

  @Override
  long runAtMark(long at) {
    return at < marked ? super.runAtMark(at) : join(at, null);
  }

  /** With no outlook, of the operands as they were at the mark. */
  private long join(long at, @Nullable AssumedFuture outlook) {
    long agreed = NOWHERE;
    long overruled = at;
    for (TruthTrack operand : operands) {
      long run = outlook == null ? operand.runAtMark(at) : operand.run(at, outlook);
      if (TruthInterval.value(run) == all) {
        agreed = Math.min(agreed, TruthInterval.end(run));
      } else {
        overruled = Math.max(overruled, TruthInterval.end(run));
      }
    }
    return overruled > at ? TruthInterval.of(!all, overruled) : TruthInterval.of(all, agreed);
  }

  @Override
  long watch(FailureWatch watch) {
    // "Or" fails when the last operand does, which is never one that is known at once.
    long deciding = all || looksAhead ? 0 : FailureWatch.HOPELESS;
    for (int index = 0; index < operands.length; index++) {
      watched[index] = operands[index].watch(watch);
      deciding |= all || operands[index].looksAhead ? watched[index] : 0;
    }
    // Nor can it fail before an operand does that has failed at no open position.
    long size = timeline.size();
    for (int index = 0;
        !all && deciding == FailureWatch.HOPELESS && index < operands.length;
        index++) {
      if (watched[index] != FailureWatch.HOPELESS
          && !waitsForEver
          && operands[index].first(false, frontier(), size, AssumedFuture.BEST) == size) {
        deciding = watched[index];
      }
    }
    return deciding;
  }

  @Override
  long passOn(long from, long to) {
    long needed = NOWHERE;
    for (TruthTrack operand : operands) {
      needed = Math.min(needed, operand.keepOnly(from, to));
    }
    return needed;
  }

  @Override
  void archive(HistoryCompactor compactor, long goal) {
    renew();
    long end = Math.min(goal, limit());
    for (TruthTrack operand : operands) {
      end = Math.min(end, operand.fresh());
    }
    for (long at = fresh(); at < end; at = archived()) {
      int condition = MonotoneBdds.constant(all);
      long next = end;
      for (TruthTrack operand : operands) {
        condition = compactor.unknowns.conditions().join(all, condition, operand.condition(at));
        next = Math.min(next, operand.conditionEnd(at));
      }
      record(compactor.unknowns, condition, next);
    }
  }
}
