package dev.verge.engine.threevalued;

import dev.verge.engine.state.StateChannel;
import dev.verge.lang.logic.Window;
import org.jspecify.annotations.Nullable;

/** {@code U} and {@code F}, and as duals {@code R} and {@code G}. */
final class UntilTrack extends WindowTrack {
  private static final int WORTH_A_LEAP = 32;

  /** As {@link dev.verge.lang.logic.TruncatedWitnesses#mustBeCertain}. */
  private final boolean certainWitness;

  /** Where the first position's window opens, once that is all that its time is needed for. */
  private long opening = -1;

  /** Absent if the window has an end, or until something is archived. */
  private @Nullable UnboundedTail tail;

  /** While it archives: the position from which it knows nothing but the tail's truth. */
  private long edge;

  /** The first position whose window was open when that was last asked. It is only a guess. */
  private long firstOpen;

  UntilTrack(
      SampleTimeline timeline,
      Window window,
      boolean dual,
      boolean certainWitness,
      @Nullable TruthTrack left,
      TruthTrack right) {
    super(timeline, window, dual, left, right);
    this.certainWitness = certainWitness;
  }

  /** Gives it an unknown of its own. */
  void attach(UnboundedTails unknowns, int unknown) {
    tail = new UnboundedTail(this, unknowns, unknown);
    tail.untimed.tail = tail;
  }

  @Override
  void settle() {
    if (tail != null) {
      tail.update();
    }
    super.settle();
  }

  @Override
  long probe(long at, AssumedFuture outlook) {
    return probe(
        at, outlook, timeline.size(), outlook == (dual ? AssumedFuture.WORST : AssumedFuture.BEST));
  }

  @Override
  long probeOld(long at, AssumedFuture outlook) {
    return probe(at, outlook, edge, tail != null && tail.isTrue(outlook) != dual);
  }

  /** Probes as if the positions ended at {@code size}, with or without a witness after that. */
  private long probe(long at, AssumedFuture outlook, long size, boolean witnessToCome) {
    AssumedFuture ofWitness =
        certainWitness && outlook == AssumedFuture.WITNESSED ? AssumedFuture.WORST : outlook;
    long stop = nextBreak(at, size, outlook);
    if (left != null && stop == at) {
      return atBreak(left, at, outlook, ofWitness);
    }
    long reach = isStretch(stop) ? stop : Math.min(stop + 1, size);
    long end = reach;
    if (stop == size && witnessToCome) {
      // The witness can be a sample yet to come, wherever the window is still open.
      if (!bounded || timeline.closed - timeline.time(at) < to) {
        return TruthInterval.of(!dual, size);
      }
      firstOpen = timeline.reaching(timeline.closed - to + 1, Math.max(firstOpen, at + 1));
      end = firstOpen;
    }
    long witness = right.first(!dual, opens(at), reach, ofWitness);
    if (witness >= reach) {
      return TruthInterval.of(dual, end);
    }
    if (bounded && timeline.time(witness) - timeline.time(at) > to) {
      return TruthInterval.of(
          dual, Math.min(end, timeline.reaching(timeline.time(witness) - to, at + 1)));
    }
    if (from == 0) {
      long served = TruthInterval.end(right.run(witness, ofWitness));
      if (reach - served > WORTH_A_LEAP && size == timeline.size()) {
        served = leap(at, served, reach, ofWitness);
      }
      return TruthInterval.of(!dual, Math.min(reach, served));
    }
    long last = Math.min(reach - 1, lastOfRun(witness, ofWitness));
    return TruthInterval.of(
        !dual, opening >= 0 ? at + 1 : timeline.reaching(timeline.time(last) - from + 1));
  }

  /**
   * The end of a late run of witnesses in a position's window, which serves all the positions
   * before it too; else {@code served}. A wide window may hold thousands of runs, and a reader
   * would otherwise visit each at every step.
   */
  private long leap(long at, long served, long reach, AssumedFuture outlook) {
    long far = bounded ? Math.min(reach, timeline.reaching(timeline.time(at) + to + 1)) : reach;
    while (far - served > WORTH_A_LEAP) {
      long middle = served + (far - served) / 2;
      long witness = right.first(!dual, middle, far, outlook);
      if (witness < far) {
        return TruthInterval.end(right.run(witness, outlook));
      }
      far = middle;
    }
    return served;
  }

  private long opens(long at) {
    if (from == 0) {
      return at;
    }
    return opening >= 0 ? opening : timeline.reaching(timeline.time(at) + from);
  }

  @Override
  long restsUntil(boolean prompt) {
    // A window that opens on no witness changes nothing.
    boolean opens = from > 0 && !right.endsIn(dual);
    if (fresh() == NOWHERE || opening >= 0 || (!opens && (!bounded || (dual && !prompt)))) {
      return FOREVER;
    }
    if (!dual && !prompt && hasWitnesses()) {
      return FOREVER;
    }
    return timeline.time(Math.min(fresh(), timeline.size() - 1)) + (opens ? from : to);
  }

  /** Whether every unsettled position has a witness so far, so that no deadline can fail it. */
  private boolean hasWitnesses() {
    long end = Math.min(limit(), timeline.size());
    // A settled witness would have settled them.
    return right.frontier() < end
        && fresh() < end
        && first(false, fresh(), end, AssumedFuture.NONE) == end;
  }

  @Override
  long watch(FailureWatch watch) {
    TruthTrack holding = dual ? right : left;
    TruthTrack witness = dual ? left : right;
    long leaves = holding == null ? 0 : holding.watch(watch);
    // Compaction hides the deadlines of what lies above an operator that has none.
    if (witness != null
        && witness.looksAhead
        && (holding != null || (bounded && witness.waitsForEver))) {
      leaves |= witness.watch(watch);
    }
    if (dual
        || !bounded
        || watch.until(timeline.time(Math.min(fresh(), timeline.size() - 1)) + to)) {
      return leaves;
    }
    // The newest position lies in every window that is open, and each later one in its own.
    return left == null
            && from == 0
            && !waitsForEver
            && TruthInterval.value(right.run(timeline.size() - 1, AssumedFuture.BEST))
        ? right.watch(watch)
        : FailureWatch.HOPELESS;
  }

  @Override
  long passOn(long start, long end) {
    long size = timeline.size();
    long operandsEnd = end == 0 ? 0 : NOWHERE;
    if (bounded && 0 < end && end <= size) {
      long beyond = timeline.reaching(timeline.time(end - 1) + to + 1);
      operandsEnd = beyond < size ? beyond : NOWHERE;
    }
    if (!bounded && from > 0 && end == 1 && opens(0) < size) {
      opening = opens(0);
    }
    long needed =
        tail == null || tail.anchor() == UnboundedTail.ADRIFT
            ? keepOperands(start, operandsEnd)
            : keepOperands(end == 0 ? tail.anchor() : Math.min(start, tail.anchor()), NOWHERE);
    return isTimed() && end > 0 && opening < 0 ? Math.min(needed, start) : needed;
  }

  @Override
  void archive(HistoryCompactor compactor, long goal) {
    // In dense time the edge is an instant, since no witness can lie in a stretch that breaks.
    edge = Math.min(operandsFresh(), timeline.size() - 1) & (timeline.isDense() ? ~1L : ~0L);
    long end = fresh() < edge ? Math.min(Math.min(goal, limit()), reach()) : 0;
    CompactedHistory runs = tail == null ? solve(compactor, end) : moveTail(tail, compactor, end);
    renew();
    if (runs != null) {
      record(compactor.unknowns, runs);
    }
  }

  /** The positions before this one read nothing from the edge on, unless through the tail. */
  private long reach() {
    if (opening >= 0) {
      return opening <= edge ? 1 : 0;
    }
    return isTimed() ? timeline.reaching(timeline.time(edge) - (bounded ? to : from - 1)) : edge;
  }

  private @Nullable CompactedHistory solve(HistoryCompactor compactor, long end) {
    return fresh() < end ? compactor.solve(this, fresh(), end) : null;
  }

  /** Solves up to a position with the tail at the edge, and says what the tail meant before. */
  private @Nullable CompactedHistory moveTail(
      UnboundedTail moved, HistoryCompactor compactor, long end) {
    UnboundedTails unknowns = compactor.unknowns;
    long anchor = moved.anchor();
    int meaning = unknowns.condition(moved.unknown);
    unknowns.define(moved.unknown, meaning);
    if (anchor == UnboundedTail.ADRIFT && fresh() >= end) {
      return null;
    }
    int value = unknowns.value(moved.unknown);
    moved.moveTo(edge);
    moved.untimed.edge = edge;
    CompactedHistory runs = null;
    boolean solved = true;
    if (anchor < edge) {
      runs = compactor.solve(moved.untimed, anchor, anchor + 1);
      solved = runs != null;
      meaning = runs == null ? meaning : runs.condition(0);
    }
    runs = solved ? solve(compactor, end) : null;
    if (solved && (runs != null || fresh() >= end)) {
      unknowns.define(moved.unknown, meaning);
    } else {
      unknowns.set(moved.unknown, value);
      moved.moveTo(anchor);
    }
    return runs;
  }

  @Override
  void transferArchive(StateChannel channel, UnboundedTails unknowns) {
    super.transferArchive(channel, unknowns);
    if (tail != null) {
      tail.transfer(channel);
    }
  }

  @Override
  void dropArchive() {
    super.dropArchive();
    tail = null;
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    opening = channel.pass(opening);
  }
}
