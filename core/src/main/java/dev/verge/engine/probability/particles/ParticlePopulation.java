package dev.verge.engine.probability.particles;

import dev.verge.Estimate;
import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Verdict;
import dev.verge.VergeException;
import dev.verge.engine.distribution.RandomStreams;
import dev.verge.engine.probability.model.CurrentErrors;
import dev.verge.engine.probability.model.ProbabilityProblem;
import dev.verge.engine.probability.model.SimulatedCells;
import dev.verge.engine.probability.statistics.BinomialIntervals;
import dev.verge.engine.probability.statistics.LogOdds;
import dev.verge.engine.probability.statistics.OutcomeCounts;
import dev.verge.engine.probability.statistics.ProbabilityStream;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.plan.CurrentSample;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A fixed number of live runs, each with a judge of its own. */
public final class ParticlePopulation implements ProbabilityStream {
  static final int MAX_RUNS = 1 << 20;

  /** By default there are enough runs for this many on the rare side of the threshold. */
  private static final double AT_THRESHOLD = 20;

  private static final int FEWEST_BY_DEFAULT = 2048;
  private static final int MOST_BY_DEFAULT = 32768;

  private final ProbabilityProblem experiment;
  private final CurrentSample present;
  private final Sampling sampling;
  private final int runs;
  private final RandomStreams dice = new RandomStreams();
  private final RandomStreams chooser = new RandomStreams();
  private final CurrentErrors[] errors;
  private final HiddenPathParticles particles;

  /** Null unless the runs can be stepped at once. */
  private final @Nullable ColumnParticles columns;

  private final BinomialIntervals proportions;

  /** By count, the odds at the ends of its interval; NaN until they are needed. */
  private final double[] lows;

  private final double[] highs;

  private final OutcomeCounts tally = new OutcomeCounts(0);
  private boolean decidedCounted;
  private boolean allCounted;

  /** Whether a missing trigger has left the paths' probabilities open. */
  private boolean doubtful;

  public ParticlePopulation(ProbabilityProblem experiment, CurrentSample present, Options options) {
    this.experiment = experiment;
    this.present = present;
    sampling = options.sampling();
    double enough = AT_THRESHOLD / experiment.goal.rarity();
    runs = sampling.runs().orElse((int) Math.clamp(enough, FEWEST_BY_DEFAULT, MOST_BY_DEFAULT));
    limit(runs);
    dice.seek(sampling.seed(), 0);
    errors =
        experiment.sources.stream()
            .map(it -> new CurrentErrors(it, runs, dice))
            .toArray(CurrentErrors[]::new);
    Supplier<SimulatedCells> worlds =
        () -> new SimulatedCells(experiment.plan, present.inputs, options);
    particles =
        new HiddenPathParticles(
            experiment.plan, present.created(), runs, Particle.factory(experiment.plan, worlds));
    columns =
        ColumnParticles.suits(experiment)
            ? new ColumnParticles(
                experiment, runs, run -> particles.member(run, 0), worlds.get(), worlds.get())
            : null;
    proportions = new BinomialIntervals(sampling.interval(), runs, 1 - sampling.confidence());
    lows = new double[runs + 1];
    Arrays.fill(lows, Double.NaN);
    highs = lows.clone();
  }

  public static void limit(int runs) {
    if (runs > MAX_RUNS) {
      throw new VergeException("at most " + MAX_RUNS + " runs can be kept at once, not " + runs);
    }
  }

  @Override
  public void await(long time) {
    doubtful = particles.descend(dice) || (doubtful && experiment.remembers());
    if (experiment.remembers()) {
      step(time, time, false);
    }
  }

  @Override
  public void sample(long time, long closed) {
    doubtful |= particles.descend(dice);
    step(time, closed, true);
  }

  private void step(long time, long closed, boolean started) {
    if (columns != null && count(false).forGood == tally.possible) {
      // Every run is decided for good.
      return;
    }
    for (CurrentErrors each : errors) {
      each.follow(present.inputs);
    }
    long sample = present.inputs.samples() - 1;
    if (started && columns != null && columns.load(present.cells, errors, sample, time)) {
      decidedCounted &= !columns.judge(time, closed);
      allCounted &= decidedCounted;
      return;
    }
    for (int run = 0; run < runs; run++) {
      for (int index = 0; index < particles.count; index++) {
        Particle member = particles.member(run, particles.possible[index]);
        if (!member.judge.isDecided()) {
          member.world.load(present.cells);
          for (CurrentErrors each : errors) {
            member.world.perturb(each.source, each.values[run]);
          }
          particles.suppose(member.world, particles.possible[index]);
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
    if (columns != null) {
      columns.wake();
    }
    for (int run = 0; run < runs; run++) {
      for (int index = 0; index < particles.count; index++) {
        particles.member(run, particles.possible[index]).judge.advance(time);
      }
    }
    decidedCounted = false;
    allCounted = false;
  }

  /** Counts the runs: only those decided for good, which is quicker, or all. */
  private OutcomeCounts count(boolean all) {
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
      VerdictTracker judge = particles.member(run, particles.draw(chooser)).judge;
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
      lows[count] = LogOdds.of(proportions.low(count));
    }
    return doubtful ? LogOdds.NEVER : lows[count];
  }

  private double atMost(int count) {
    if (Double.isNaN(highs[count])) {
      highs[count] = LogOdds.of(proportions.high(count));
    }
    return doubtful ? LogOdds.ALWAYS : highs[count];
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
    return particles.count > 1;
  }

  @Override
  public Estimate estimate() {
    OutcomeCounts all = count(true);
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
  public void transfer(StateChannel channel) {
    if (columns != null) {
      columns.handBack(present.cells);
    }
    dice.transfer(channel);
    Arrays.stream(errors).forEach(each -> each.transfer(channel));
    particles.transfer(channel);
    doubtful = channel.pass(doubtful);
    decidedCounted = false;
    allCounted = false;
  }
}
