package dev.verge.engine.probability;

import dev.verge.Estimate;
import dev.verge.Options;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.probability.exact.ExactProbability;
import dev.verge.engine.probability.model.ProbabilityProblem;
import dev.verge.engine.probability.model.ProductForm;
import dev.verge.engine.probability.particles.ParticlePopulation;
import dev.verge.engine.probability.statistics.ProbabilityResult;
import dev.verge.engine.probability.statistics.ProbabilityStream;
import dev.verge.engine.probability.statistics.ProbabilityThreshold;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.SimulationPlan;
import java.util.List;

/** A requirement with {@code P}, live. It reads the present sample itself, and needs no keys. */
final class ProbabilityTracker extends VerdictTracker {
  private final ProbabilityThreshold goal;
  private final ProbabilityStream follower;

  /** Whether the verdict is permanent, and no evidence about an environment can take it back. */
  private boolean fixed;

  ProbabilityTracker(ProbabilityThreshold goal, ProbabilityStream follower) {
    this.goal = goal;
    this.follower = follower;
  }

  static VerdictTracker of(SimulationPlan plan, CurrentSample present, Options options) {
    ProbabilityProblem experiment = ProbabilityProblem.of(plan);
    ProductForm shape = experiment.shape;
    return new ProbabilityTracker(
        experiment.goal,
        shape != null && options.sampling().exact()
            ? new ExactProbability(experiment, shape, present, options, false)
            : new ParticlePopulation(experiment, present, options));
  }

  @Override
  public void await(long time) {
    follower.await(time);
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    sample(time, closed);
  }

  void sample(long time, long closed) {
    follower.sample(time, closed);
    review(time);
  }

  @Override
  public void advance(long time) {
    follower.advance(time);
    review(time);
  }

  private void review(long time) {
    failed = false;
    if (fixed) {
      return;
    }
    double forGood = follower.forGood();
    boolean settled = goal.isSettledBy(forGood, follower.possible());
    boolean met = goal.isMetBy(forGood);
    if (isDecided() && (!settled || met != (verdict() == Verdict.SATISFIED))) {
      retract();
    }
    if (settled) {
      failed = !met && !isDecided();
      fixed = !follower.isRevisable();
      decide(met, time);
    }
  }

  @Override
  protected Verdict current() {
    return goal.verdict(follower.forGood(), follower.low(), follower.high(), follower.possible());
  }

  @Override
  public Estimate estimate() {
    return follower.estimate();
  }

  @Override
  public List<Pending> pending() {
    return List.of();
  }

  @Override
  public double robustness() {
    return ProbabilityResult.robustness(estimate());
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    follower.transfer(channel);
    fixed = channel.pass(fixed);
    failed = channel.pass(failed);
  }
}
