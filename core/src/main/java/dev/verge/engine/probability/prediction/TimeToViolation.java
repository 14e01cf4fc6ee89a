package dev.verge.engine.probability.prediction;

import dev.verge.Options;
import dev.verge.Verdict;
import dev.verge.engine.distribution.RealDistribution;
import dev.verge.engine.environment.FilterPaths;
import dev.verge.engine.prediction.Predictor;
import dev.verge.engine.probability.particles.Particle;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.term.Cells;
import dev.verge.plan.PredictionPlan;
import java.util.List;

/**
 * The seconds until a requirement fails in one future: that in which each draw is its mean, and
 * each environment stays in its likeliest state. Of states that are equally likely, the worst
 * counts.
 */
public final class TimeToViolation implements Predictor {
  /** Beliefs that differ by less than this share differ by rounding. */
  private static final double ROUNDING = 1e-9;

  /** With more combinations of equally likely states than this, the time is not known. */
  private static final int MAX_COMBINATIONS = 4096;

  private final int steps;
  private final long step;
  private final boolean restarts;
  private final PredictionPlan plan;
  private final PredictedJudge run;
  private final PredictedCells future;
  private final double[] means;
  private final StateCopy fresh;
  private final StateCopy before;

  /** By environment: its likeliest states as a bit mask, the one being tried, and the worst. */
  private final long[] likeliest;

  private final int[] tried;
  private final int[] worst;
  private FilterPaths[] filters = {};
  private long now;
  private double combinations;
  private double earliest;
  private boolean open;

  public TimeToViolation(PredictionPlan plan, Cells cells, InputState inputs, Options options) {
    this.plan = plan;
    steps = plan.steps();
    step = plan.step();
    restarts = plan.runs().compiled().invariant().isEmpty();
    Particle particle = PredictedJudge.particles(plan, inputs, options).get();
    run = new PredictedJudge(plan, particle);
    future = new PredictedCells(plan, particle.world, cells, inputs);
    means =
        plan.motion().draws().stream()
            .mapToDouble(draw -> RealDistribution.of(draw.distribution()).mean())
            .toArray();
    fresh = StateCopy.of(particle.judge);
    before = StateCopy.of(particle);
    likeliest = new long[future.states.length];
    tried = new int[likeliest.length];
    worst = new int[likeliest.length];
  }

  @Override
  public void connect(List<Stage> earlier) {
    filters = plan.runs().filterPaths(earlier);
  }

  @Override
  public void prepare(long time) {
    now = time;
    combinations = 1;
    for (int index = 0; index < filters.length; index++) {
      double[] belief = filters[index].belief();
      double most = 0;
      for (double probability : belief) {
        most = Math.max(most, probability);
      }
      long states = 0;
      for (int state = 0; state < belief.length; state++) {
        states |= belief[state] >= most * (1 - ROUNDING) ? 1L << state : 0;
      }
      likeliest[index] = states;
      worst[index] = Long.numberOfTrailingZeros(states);
      combinations *= Long.bitCount(states);
    }
    if (!run.memoryless) {
      // `G p` can fail again and again. Any other formula starts afresh, as it does for a risk.
      if (restarts
          && run.particle.judge.isDecided()
          && run.particle.judge.verdict() == Verdict.VIOLATED) {
        fresh.restoreUnshared(run.particle.judge);
      }
      before.retake(run.particle);
    }
  }

  @Override
  public double predict() {
    if (!future.isReady()) {
      return future.beforeReady(0);
    } else if (combinations > MAX_COMBINATIONS) {
      return Double.NaN;
    }
    earliest = Double.POSITIVE_INFINITY;
    open = false;
    suppose(0);
    return open ? Double.NaN : earliest;
  }

  /** Tries the likeliest states of the environments from this one on. */
  private void suppose(int environment) {
    if (environment < likeliest.length) {
      for (long rest = likeliest[environment]; rest != 0; rest &= rest - 1) {
        tried[environment] = Long.numberOfTrailingZeros(rest);
        suppose(environment + 1);
      }
      return;
    }
    double seconds = explore();
    open |= Double.isNaN(seconds);
    if (seconds < earliest) {
      earliest = seconds;
      System.arraycopy(tried, 0, worst, 0, tried.length);
    }
  }

  private double explore() {
    enter(tried);
    for (int index = 0; index < means.length; index++) {
      future.cells.setReal(future.draws[index], means[index]);
    }
    for (int taken = 0; ; taken++) {
      long time = now + taken * step;
      future.remember(time);
      PredictedJudge.Outcome outcome = run.judge(time);
      if (outcome != PredictedJudge.Outcome.SAFE) {
        return outcome == PredictedJudge.Outcome.FAILED ? (time - now) / 1e9 : Double.NaN;
      } else if (taken == steps) {
        return Double.POSITIVE_INFINITY;
      }
      future.move(time + step);
    }
  }

  /** Goes back to the present sample, with the environments in some states. */
  private void enter(int[] states) {
    if (!run.memoryless) {
      before.restoreUnshared(run.particle);
    }
    future.load();
    for (int index = 0; index < states.length; index++) {
      future.cells.words[future.states[index]] = states[index];
    }
  }

  @Override
  public void commit() {
    if (!run.memoryless) {
      enter(worst);
      future.remember(now);
      if (future.hasStarted()) {
        run.judge(now);
      }
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    if (!run.memoryless) {
      run.particle.transfer(channel);
    }
  }
}
