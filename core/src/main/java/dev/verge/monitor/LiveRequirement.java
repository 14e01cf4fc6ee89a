package dev.verge.monitor;

import dev.verge.Requirement;
import dev.verge.Result;
import dev.verge.Verdict;
import dev.verge.VergeException;
import dev.verge.judge.Judge;
import dev.verge.judge.Judges;
import dev.verge.plan.Coverage;
import dev.verge.plan.Duty;
import dev.verge.plan.Slots;
import dev.verge.signal.Inputs;
import dev.verge.state.Channel;
import dev.verge.state.Image;
import dev.verge.state.Stateful;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One requirement in a live run: it waits for its inputs, and then feeds its judge. */
final class LiveRequirement implements Requirement, Stateful {
  private final Duty duty;
  private final Slots slots;
  private final Inputs inputs;
  private final Judge judge;
  private final @Nullable Judge vacuity;
  private final Coverage coverage;
  private Series[] series = {};
  private final List<Image> freshSeries = new ArrayList<>();

  private boolean started;

  /** Whether only the judge and the series still need samples. */
  private boolean routine;

  LiveRequirement(Duty duty, Slots slots, Inputs inputs) {
    this.duty = duty;
    this.slots = slots;
    this.inputs = inputs;
    judge = Judges.of(duty, slots);
    vacuity = duty.vacuity().map(invariant -> Judges.of(invariant, slots)).orElse(null);
    coverage = new Coverage(duty.formula());
  }

  void sample(long time, long closed, long[] lower, long[] upper) {
    if (routine || prepare(time, closed, lower, upper)) {
      judge.sample(time, closed, lower, upper);
      for (Series each : series) {
        each.sample(time, closed, lower, upper);
      }
    }
  }

  /** Does the work that ends early in most runs. Returns whether the requirement has started. */
  private boolean prepare(long time, long closed, long[] lower, long[] upper) {
    started = started || inputs.have(duty.inputs());
    if (!started) {
      return false;
    }
    if (!coverage.isSettled()) {
      coverage.sample(time);
    }
    if (vacuity != null && !vacuity.isDecided()) {
      vacuity.sample(time, closed, lower, upper);
    }
    routine = coverage.isSettled() && (vacuity == null || vacuity.isDecided());
    return true;
  }

  void advance(long time) {
    if (started) {
      judge.advance(time);
      for (Series each : series) {
        each.advance(time);
      }
    }
  }

  void finish() {
    if (started) {
      judge.finish();
      Arrays.stream(series).forEach(Series::finish);
    }
  }

  /** The value of {@code violated(name)}, or else of {@code unknown(name)}. */
  boolean flag(boolean violated) {
    return violated ? started && judge.failed() : !started || judge.undecided();
  }

  Result result(long end) {
    Verdict verdict = verdict();
    boolean vacuous =
        started
            && vacuity != null
            && (vacuity.verdict() == Verdict.CURRENTLY_SATISFIED
                || vacuity.verdict() == Verdict.SATISFIED);
    return new Result(
        verdict,
        judge.decidedAt(),
        started ? judge.robustness() : Double.NaN,
        vacuous,
        duty.isOpen(verdict),
        List.of(),
        started ? judge.pending() : List.of(),
        coverage.emptyWindows(end),
        new double[0],
        List.of());
  }

  @Override
  public String name() {
    return duty.claim().name();
  }

  @Override
  public Verdict verdict() {
    return started ? judge.verdict() : Verdict.UNKNOWN;
  }

  @Override
  public double margin() {
    return started ? judge.margin() : Double.NaN;
  }

  @Override
  public void onRobustness(RobustnessListener listener) {
    if (!duty.horizon().isBounded()) {
      throw new VergeException(
          "the requirement '"
              + name()
              + "' looks ahead without bound, so its robustness is not final before the run ends");
    }
    series = Arrays.copyOf(series, series.length + 1);
    series[series.length - 1] = new Series(duty.formula(), slots, listener);
    freshSeries.add(Image.of(series[series.length - 1]));
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    judge.onEpisode(listener);
  }

  /**
   * Series belong to their listeners, and are no part of the state that {@link #transfer} passes.
   */
  void resetSeries() {
    for (int i = 0; i < series.length; i++) {
      freshSeries.get(i).restore(series[i]);
    }
  }

  @Override
  public void transfer(Channel channel) {
    started = channel.pass(started);
    routine = channel.pass(routine);
    judge.transfer(channel);
    coverage.transfer(channel);
    if (vacuity != null) {
      vacuity.transfer(channel);
    }
  }
}
