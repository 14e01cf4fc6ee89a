package dev.verge.probability;

import dev.verge.Estimate;
import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Verdict;
import dev.verge.VergeException;
import dev.verge.distribution.Dice;
import dev.verge.judge.Judge;
import dev.verge.plan.Present;
import dev.verge.state.Channel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A fixed number of live runs, each with a judge of its own. */
final class Population implements Follower {
  static final int MAX_RUNS = 1 << 20;

  /** By default there are enough runs for this many on the rare side of the threshold. */
  private static final double AT_THRESHOLD = 20;

  private static final int FEWEST_BY_DEFAULT = 2048;
  private static final int MOST_BY_DEFAULT = 32768;

  private final Experiment experiment;
  private final Present present;
  private final Sampling sampling;
  private final int runs;
  private final Dice dice = new Dice();
  private final Dice chooser = new Dice();
  private final Errors[] errors;
  private final Pedigree pedigree;
  private final Proportions proportions;

  /** By count, the odds at the ends of its interval; NaN until they are needed. */
  private final double[] lows;

  private final double[] highs;

  private final Tally tally = new Tally(0);
  private boolean decidedCounted;
  private boolean allCounted;

  /** Whether a missing trigger has left the paths' probabilities open. */
  private boolean doubtful;

  Population(Experiment experiment, Present present, Options options) {
    this.experiment = experiment;
    this.present = present;
    sampling = options.sampling();
    double enough = AT_THRESHOLD / experiment.goal.rarity();
    runs = sampling.runs().orElse((int) Math.clamp(enough, FEWEST_BY_DEFAULT, MOST_BY_DEFAULT));
    limit(runs);
    dice.seek(sampling.seed(), 0);
    errors =
        experiment.sources.stream().map(it -> new Errors(it, runs, dice)).toArray(Errors[]::new);
    Supplier<World> worlds = () -> new World(experiment.plan, present.inputs, options);
    pedigree =
        new Pedigree(
            experiment.plan, present.created(), runs, Runner.factory(experiment.plan, worlds));
    proportions = new Proportions(sampling.interval(), runs, 1 - sampling.confidence());
    lows = new double[runs + 1];
    Arrays.fill(lows, Double.NaN);
    highs = lows.clone();
  }

  static void limit(int runs) {
    if (runs > MAX_RUNS) {
      throw new VergeException("at most " + MAX_RUNS + " runs can be kept at once, not " + runs);
    }
  }

  @Override
  public void await(long time) {
    doubtful = pedigree.descend(dice) || (doubtful && experiment.remembers());
    if (experiment.remembers()) {
      step(time, time, false);
    }
  }

  @Override
  public void sample(long time, long closed) {
    doubtful |= pedigree.descend(dice);
    step(time, closed, true);
  }

  private void step(long time, long closed, boolean started) {
    for (Errors each : errors) {
      each.follow(present.inputs);
    }
    long sample = present.inputs.samples() - 1;
    for (int run = 0; run < runs; run++) {
      for (int index = 0; index < pedigree.count; index++) {
        Runner member = pedigree.member(run, pedigree.possible[index]);
        if (!member.judge.isDecided()) {
          member.world.load(present.cells);
          for (Errors each : errors) {
            member.world.perturb(each.source, each.values[run]);
          }
          pedigree.suppose(member.world, pedigree.possible[index]);
          member.world.remember(sample, time);
          if (started) {
            member.judge(time, closed);
          }
        }
      }
    }
    decidedCounted = false;
    allCounted = false;
  }

  @Override
  public void advance(long time) {
    for (int run = 0; run < runs; run++) {
      for (int index = 0; index < pedigree.count; index++) {
        pedigree.member(run, pedigree.possible[index]).judge.advance(time);
      }
    }
    decidedCounted = false;
    allCounted = false;
  }

  /** Counts the runs: only those decided for good, which is quicker, or all. */
  private Tally count(boolean all) {
    if (all ? allCounted : decidedCounted) {
      return tally;
    }
    tally.forGood = 0;
    tally.low = 0;
    tally.high = 0;
    tally.possible = 0;
    // The same draws at every sample, so that the figure moves only with the belief.
    chooser.seek(sampling.seed(), 1);
    for (int run = 0; run < runs; run++) {
      Judge judge = pedigree.member(run, pedigree.draw(chooser)).judge;
      Verdict verdict = all || judge.isDecided() ? judge.verdict() : Verdict.UNKNOWN;
      tally.forGood += verdict == Verdict.SATISFIED ? 1 : 0;
      tally.low += verdict == Verdict.SATISFIED || verdict == Verdict.CURRENTLY_SATISFIED ? 1 : 0;
      tally.high += verdict == Verdict.VIOLATED || verdict == Verdict.CURRENTLY_VIOLATED ? 0 : 1;
      tally.possible += verdict == Verdict.VIOLATED ? 0 : 1;
    }
    decidedCounted = true;
    allCounted = all;
    return tally;
  }

  private double atLeast(int count) {
    if (Double.isNaN(lows[count])) {
      lows[count] = Odds.of(proportions.low(count));
    }
    return doubtful ? Odds.NEVER : lows[count];
  }

  private double atMost(int count) {
    if (Double.isNaN(highs[count])) {
      highs[count] = Odds.of(proportions.high(count));
    }
    return doubtful ? Odds.ALWAYS : highs[count];
  }

  @Override
  public double forGood() {
    return atLeast(count(false).forGood);
  }

  @Override
  public double low() {
    return atLeast(count(true).low);
  }

  @Override
  public double high() {
    return atMost(count(true).high);
  }

  @Override
  public double possible() {
    return atMost(count(false).possible);
  }

  @Override
  public boolean isRevisable() {
    return pedigree.count > 1;
  }

  @Override
  public Estimate estimate() {
    Tally all = count(true);
    return range()
        .estimate(
            experiment.goal,
            doubtful || all.low != all.high ? Double.NaN : (double) all.low / runs,
            sampling.confidence(),
            Estimate.Method.FIXED_SIZE,
            runs,
            List.of());
  }

  @Override
  public void transfer(Channel channel) {
    dice.transfer(channel);
    Arrays.stream(errors).forEach(each -> each.transfer(channel));
    pedigree.transfer(channel);
    doubtful = channel.pass(doubtful);
    decidedCounted = false;
    allCounted = false;
  }
}
