package dev.verge.engine.threevalued;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to compact a network's history, so that unbounded future operators take bounded
 * memory. It does nothing until one of them has stayed open for long.
 */
final class CompactionSchedule implements Stateful {
  private final SampleTimeline timeline;
  private final TruthTrack[] operators;
  private @Nullable HistoryCompactor compactor;

  // The number of samples and the last position at the last merge, and how many failed in a row.
  private long mergedAt;
  private long mergedTo;
  private int failures;

  private CompactionSchedule(SampleTimeline timeline, TruthTrack[] operators) {
    this.timeline = timeline;
    this.operators = operators;
  }

  /** Null if every future operator has a deadline. */
  static @Nullable CompactionSchedule of(SampleTimeline timeline, TruthTrack[] operators) {
    for (TruthTrack operator : operators) {
      if (waits(operator)) {
        return new CompactionSchedule(timeline, operators);
      }
    }
    return null;
  }

  private static boolean waits(TruthTrack operator) {
    return operator instanceof UntilTrack until && !until.bounded;
  }

  /** As {@link TrackNetwork#merge}. */
  boolean merge(long period) {
    if (timeline.samples() - mergedAt < period << failures) {
      return false;
    }
    long goal = mergedTo;
    mergedAt = timeline.samples();
    mergedTo = timeline.size() - 1;
    if (compactor == null && !lagsBehind(goal)) {
      return false;
    }
    failures = compactor().archive(operators, goal) ? 0 : failures + 1;
    return true;
  }

  private boolean lagsBehind(long position) {
    for (TruthTrack operator : operators) {
      if (waits(operator) && operator.fresh() < position) {
        return true;
      }
    }
    return false;
  }

  private HistoryCompactor compactor() {
    if (compactor == null) {
      List<TruthTrack> waiting =
          Arrays.stream(operators).filter(CompactionSchedule::waits).toList();
      compactor = new HistoryCompactor(timeline, waiting.size());
      for (int index = 0; index < waiting.size(); index++) {
        ((UntilTrack) waiting.get(index)).attach(compactor.unknowns, index);
      }
    }
    return compactor;
  }

  /** Changes whenever the truth of a compacted position may. */
  long epoch() {
    return compactor == null ? -1 : compactor.unknowns.epoch();
  }

  MergedObligations mergedObligations() {
    return compactor == null ? MergedObligations.NONE : compactor.mergedObligations;
  }

  @Override
  public void transfer(StateChannel channel) {
    mergedAt = channel.pass(mergedAt);
    mergedTo = channel.pass(mergedTo);
    failures = channel.pass(failures);
    if (channel.pass(compactor != null)) {
      compactor().transfer(channel);
      for (TruthTrack operator : operators) {
        operator.transferArchive(channel, compactor().unknowns);
      }
    } else if (compactor != null) {
      compactor = null;
      Arrays.stream(operators).forEach(TruthTrack::dropArchive);
    }
  }
}
