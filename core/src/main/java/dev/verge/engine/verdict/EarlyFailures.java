package dev.verge.engine.verdict;

import dev.verge.Hops;
import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result;
import dev.verge.Verdict;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Window;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.LeafSlots;
import dev.verge.plan.Strategy;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The samples of {@code G p} before all its inputs have had a value. Those inputs are NaN there,
 * and a sample counts only if p is false whatever they are: {@code G (x < 5 & y < 5)} is violated
 * by x = 99 before y has come. A judge of its own takes them, so that later ones do not look back
 * at NaN.
 */
public final class EarlyFailures implements Stateful {
  private final VerdictTracker judge;
  private boolean started;
  private boolean over;

  /** Whether a window closed on a failure in the silence before the present sample, its start. */
  private boolean failedAtStart;

  private double robustness = Double.POSITIVE_INFINITY;
  private double margin = Double.POSITIVE_INFINITY;

  /** For a requirement to which this {@linkplain #appliesTo applies}. */
  public EarlyFailures(CompiledRequirement compiled, LeafSlots slots) {
    this(VerdictTrackers.live(compiled, compiled.threeValued(), slots).get());
  }

  /** With a judge of {@code G p} that has seen no sample. */
  public EarlyFailures(VerdictTracker judge) {
    this.judge = judge;
    judge.onEpisode(new Depths());
  }

  public static boolean appliesTo(CompiledRequirement compiled) {
    return (compiled.strategy() instanceof Strategy.ThreeValued
            || compiled.strategy() instanceof Strategy.ByAutomata)
        && compiled.invariant().filter(it -> it.window().equals(Window.ALL)).isPresent();
  }

  public void onEpisode(EpisodeListener listener) {
    judge.onEpisode(listener);
  }

  /**
   * Says that the requirement starts with a sample at that time. Its judge, if given, takes over an
   * episode that is going on.
   */
  public void start(long time, @Nullable VerdictTracker successor) {
    failedAtStart = false;
    if (!started) {
      started = true;
      judge.endWindow(time);
      failedAtStart = judge instanceof ObligationTracker && judge.failed();
      EpisodeJoiner mine = judge.openEpisodes();
      EpisodeJoiner next = successor == null ? null : successor.openEpisodes();
      if (mine != null && next != null) {
        mine.handOver(next);
      }
      endIfSettled();
    }
  }

  /** Takes a sample. After the start, it only serves the obligations of earlier ones. */
  public void sample(long time, long closed, long[] lower, long[] upper) {
    if (!over) {
      endIfSettled();
    }
    if (!over) {
      judge.sample(time, closed, lower, upper);
    }
  }

  public void advance(long time) {
    failedAtStart = false;
    if (!over) {
      judge.advance(time);
    }
  }

  private void endIfSettled() {
    if (started && judge.isWindowSettled()) {
      finish();
      over = true;
    }
  }

  /** Ends the run, and with it an episode that is going on. */
  public void finish() {
    if (!over) {
      judge.finish();
    }
  }

  /** Whether it needs no more samples. */
  public boolean isOver() {
    return over && !failedAtStart;
  }

  /** Whether a failure became certain in the last call. */
  public boolean failedNow() {
    return failedAtStart || (!over && judge.failed());
  }

  /** As {@link VerdictTracker#alarms}. */
  public List<Map<String, String>> alarms() {
    return over ? List.of() : judge.alarms();
  }

  public boolean hasFailed() {
    return judge.isDecided() && judge.verdict() == Verdict.VIOLATED;
  }

  /** Adds what it has found to the result of the later samples. */
  public void amend(ResultBuilder draft) {
    if (hasFailed()) {
      long at = judge.decidedAt().orElseThrow();
      boolean before = draft.verdict == Verdict.VIOLATED && draft.decidedAt.orElse(at) < at;
      draft.decidedAt = before ? draft.decidedAt : OptionalLong.of(at);
      draft.verdict = Verdict.VIOLATED;
      draft.conditional = false;
      draft.vacuous = false;
      draft.open = false;
      // An episode that is still going on has not told its depth.
      boolean told = robustness != Double.POSITIVE_INFINITY;
      draft.robustness = told ? RobustnessBits.least(draft.robustness, robustness) : Double.NaN;
      draft.margin = told ? RobustnessBits.least(draft.margin, margin) : Double.NaN;
    } else if (!over
        && draft.verdict != Verdict.VIOLATED
        && judge.verdict() == Verdict.CURRENTLY_VIOLATED) {
      draft.open = true;
      draft.vacuous = false;
      draft.pending =
          Stream.concat(judge.pending().stream(), draft.pending.stream())
              .limit(Result.MAX_PENDING)
              .toList();
    }
  }

  private void note(double itsRobustness, double itsMargin) {
    robustness = RobustnessBits.least(robustness, itsRobustness);
    margin = RobustnessBits.least(margin, itsMargin);
  }

  @Override
  public void transfer(StateChannel channel) {
    judge.transfer(channel);
    started = channel.pass(started);
    over = channel.pass(over);
    failedAtStart = false; // The step that set it has read it.
    robustness = channel.pass(robustness);
    margin = channel.pass(margin);
  }

  private final class Depths implements EpisodeListener {
    @Override
    public void started(long start) {}

    @Override
    public void ended(long start, long end, double itsRobustness) {
      note(itsRobustness, itsRobustness);
    }

    @Override
    public void ended(
        long start,
        long end,
        double itsRobustness,
        double itsMargin,
        @Nullable Hops hops,
        @Nullable Hops marginHops) {
      note(itsRobustness, itsMargin);
    }
  }
}
