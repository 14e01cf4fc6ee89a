package dev.verge.probability;

import dev.verge.Estimate;
import dev.verge.Options;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.judge.Judge;
import dev.verge.plan.Present;
import dev.verge.plan.RunPlan;
import dev.verge.state.Channel;
import java.util.List;

/** A requirement with {@code P}, live. It reads the present sample itself, and needs no keys. */
final class ChanceJudge extends Judge {
  private final Goal goal;
  private final Follower follower;

  /** Whether the verdict is permanent, and no evidence about an environment can take it back. */
  private boolean fixed;

  private boolean failed;

  ChanceJudge(Goal goal, Follower follower) {
    this.goal = goal;
    this.follower = follower;
  }

  static Judge of(RunPlan plan, Present present, Options options) {
    Experiment experiment = Experiment.of(plan);
    Shape shape = experiment.shape;
    return new ChanceJudge(
        experiment.goal,
        shape != null && options.sampling().exact()
            ? new Exact(experiment, shape, present, options, false)
            : new Population(experiment, present, options));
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
  public boolean failed() {
    return failed;
  }

  @Override
  public boolean undecided() {
    return verdict() == Verdict.UNKNOWN;
  }

  @Override
  public List<Pending> pending() {
    return List.of();
  }

  @Override
  public double robustness() {
    return Finding.robustness(estimate());
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    follower.transfer(channel);
    fixed = channel.pass(fixed);
    failed = channel.pass(failed);
  }
}
