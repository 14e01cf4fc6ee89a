package dev.verge.engine.probability.prediction;

import dev.verge.Options;
import dev.verge.Verdict;
import dev.verge.engine.distribution.RandomStreams;
import dev.verge.engine.prediction.Predictor;
import dev.verge.engine.probability.particles.HiddenPathParticles;
import dev.verge.engine.probability.particles.Particle;
import dev.verge.engine.probability.particles.ParticlePopulation;
import dev.verge.engine.probability.prediction.PredictedJudge.Outcome;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.plan.PredictionPlan;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A requirement's risk by simulation: the top of the interval for the share of runs in which it is
 * violated at this sample or within so many steps. Each run follows one path of the environments up
 * to now, and a copy of it goes on from there.
 */
public final class SimulatedRisk implements Predictor {
  /** How many more runs are kept for screening than must fail to exceed the ceiling. */
  private static final int SPARE = 2;

  private final PredictionPlan plan;
  private final Cells cells;
  private final InputState inputs;
  private final int runs;

  /** How many runs have a past of their own: none if there is no memory, one if all share it. */
  private final int pasts;

  /** If more runs than this fail, the risk is over the ceiling. */
  private final int tolerated;

  private final @Nullable SamplingTables tables;
  private final Supplier<Particle> factory;
  private final PredictedJudge scout;
  private final PredictedCells future;
  private final FutureDraws source;
  private final WorstRuns worst;
  private final StateCopy fresh;
  private final StateCopy copy;
  private final RandomStreams dice = new RandomStreams();
  private final @Nullable RoutineEvaluation excuse;
  private @Nullable HiddenPathParticles particles;
  private @Nullable LockstepRuns lockstep;

  /** For runs that go side by side but are judged with a memory; and each class's outcome. */
  private @Nullable RunPartition partition;

  private Outcome[] outcomes = {};

  /** The run whose past is in {@link #copy}. */
  private @Nullable Particle copied;

  private boolean doubtful;
  private long now;

  /** The last distance between samples that was not zero. */
  private long interval;

  public SimulatedRisk(PredictionPlan plan, Cells cells, InputState inputs, Options options) {
    this.plan = plan;
    this.cells = cells;
    this.inputs = inputs;
    runs = plan.isSampled() ? SamplingTables.runs(options.sampling()) : 1;
    ParticlePopulation.limit(runs);
    tables = plan.isSampled() ? SamplingTables.of(plan, options.sampling()) : null;
    tolerated = tables == null ? 1 : tables.tolerated(plan.ceiling());
    pasts = plan.isMemoryless() ? 0 : plan.hiddenPast() ? runs : 1;
    factory = PredictedJudge.particles(plan, inputs, options);
    scout = new PredictedJudge(plan, factory.get());
    future = new PredictedCells(plan, scout.particle.world, cells, inputs);
    source = new FutureDraws(plan, options.sampling().seed());
    int screened = tolerated + 1 + SPARE;
    worst = new WorstRuns(screened <= runs / 8 ? screened : 0);
    fresh = StateCopy.of(scout.particle.judge);
    copy = StateCopy.of(scout.particle);
    excuse = plan.lockstep() == null ? null : plan.lockstep().excuse().on(future.cells);
    dice.seek(options.sampling().seed(), 0);
  }

  @Override
  public void connect(List<Stage> earlier) {
    particles = new HiddenPathParticles(plan.runs(), earlier, pasts, factory);
    if (plan.lockstep() != null && tables != null && DrawTable.fits(plan, runs)) {
      lockstep = new LockstepRuns(plan.lockstep(), runs, future, particles, source, tables.draws());
      if (pasts > 0) {
        partition = new RunPartition(runs);
        outcomes = new Outcome[runs];
      }
    }
  }

  private HiddenPathParticles paths() {
    return Objects.requireNonNull(particles);
  }

  @Override
  public void prepare(long time) {
    HiddenPathParticles paths = paths();
    interval = inputs.samples() > 1 && time > now ? time - now : interval;
    now = time;
    doubtful = paths.descend(dice);
    future.holdTriggers(paths.lineages);
    copied = null;
    if (lockstep != null) {
      lockstep.prepare();
    }
    for (int run = 0; run < pasts; run++) {
      for (int index = 0; index < paths.count; index++) {
        Particle member = paths.member(run, paths.possible[index]);
        if (member.judge.isDecided() && member.judge.verdict() == Verdict.VIOLATED) {
          fresh.restoreUnshared(member.judge);
        }
      }
    }
  }

  /** Past the ceiling, the runs that are left are not simulated. */
  @Override
  public double predict() {
    if (!future.isReady()) {
      return future.beforeReady(1);
    } else if (doubtful) {
      return Double.NaN;
    } else if (isExcused()) {
      return risk(0);
    }
    double[] margins = null;
    RunPartition classes = null;
    if (lockstep != null && future.readTriggers()) {
      classes = partition;
      if (classes != null) {
        lockstep.sort(classes);
      } else {
        margins = lockstep.leastMargins();
        worst.rank(margins);
      }
    }
    int failures = 0;
    for (int run = 0; run < runs && failures <= tolerated; run++) {
      double margin = margins == null ? Double.NaN : margins[run];
      if (margin < 0) {
        failures++;
      } else if (!(margin > 0 || (margin == 0 && holdsAtZero()))) {
        Outcome outcome = classes == null ? simulate(run) : simulateClass(run, classes.leader(run));
        if (outcome == Outcome.FAILED) {
          failures++;
          worst.promote(run);
        } else if (outcome == Outcome.UNDECIDED) {
          return Double.NaN;
        }
      }
    }
    return risk(failures);
  }

  private boolean holdsAtZero() {
    return Objects.requireNonNull(plan.lockstep()).zeros().getFirst() == PredictionPlan.AtZero.TRUE;
  }

  /** The outcome of the first run of a class stands for the later ones. */
  private Outcome simulateClass(int run, int leader) {
    if (run == leader) {
      outcomes[run] = simulate(run);
    }
    return outcomes[leader];
  }

  /** Loads the present sample, and says whether a part of it that cannot change keeps all safe. */
  private boolean isExcused() {
    future.load();
    if (excuse == null) {
      return false;
    }
    excuse.run();
    return RobustnessBits.isTrue(excuse.lower()[0]);
  }

  private double risk(int failures) {
    return tables == null ? failures : tables.top(failures);
  }

  @Override
  public boolean screens() {
    return worst.runs.length > 0;
  }

  @Override
  public double screen() {
    if (!screens() || doubtful || !future.isReady()) {
      return predict();
    }
    int failures = 0;
    for (int place = 0; failures <= tolerated && place - failures <= SPARE; place++) {
      failures += simulate(worst.runs[place]) == Outcome.FAILED ? 1 : 0;
    }
    return failures > tolerated ? risk(failures) : 0;
  }

  /** Takes one run from the present sample to the horizon. */
  private Outcome simulate(int run) {
    HiddenPathParticles paths = paths();
    source.begin(run);
    int situation = paths.draw(source.stream);
    if (pasts > 0) {
      Particle member = paths.member(run % pasts, situation);
      if (member != copied) {
        copy.retake(member);
        copied = member;
      }
      copy.restoreUnshared(scout.particle);
    }
    future.load();
    paths.suppose(scout.particle.world, situation);
    long length = plan.step() > 0 ? plan.step() : interval;
    boolean undecided = false;
    for (int step = 0; ; step++) {
      long time = now + step * length;
      future.remember(time);
      Outcome outcome = scout.judge(time);
      undecided |= outcome == Outcome.UNDECIDED;
      if (outcome == Outcome.FAILED) {
        return outcome;
      } else if (pasts > 0 && scout.particle.judge.isDecided()) {
        return Outcome.SAFE;
      } else if (step == plan.steps()) {
        return undecided ? Outcome.UNDECIDED : Outcome.SAFE;
      } else if (length == 0 || !move(time + length)) {
        return Outcome.UNDECIDED;
      }
    }
  }

  /** Takes a step. Returns false if a trigger is not known. */
  private boolean move(long time) {
    for (int index = 0; index < future.draws.length; index++) {
      future.cells.setReal(future.draws[index], source.draw(index));
    }
    future.move(time);
    boolean known = future.readTriggers();
    long[] words = future.cells.words;
    for (int index = 0; index < future.states.length; index++) {
      int cell = future.states[index];
      words[cell] = future.moves[index].move((int) words[cell], source.stream.nextInner());
    }
    return known;
  }

  @Override
  public void commit() {
    HiddenPathParticles paths = paths();
    boolean started = future.hasStarted();
    for (int run = 0; run < pasts; run++) {
      for (int index = 0; index < paths.count; index++) {
        Particle member = paths.member(run, paths.possible[index]);
        member.world.load(cells);
        paths.suppose(member.world, paths.possible[index]);
        member.world.remember(inputs.samples() - 1, now);
        if (started) {
          member.judge(now, now);
        }
      }
    }
  }

  @Override
  public boolean draws() {
    return true;
  }

  @Override
  public void transfer(StateChannel channel) {
    paths().transfer(channel);
    dice.transfer(channel);
    now = channel.pass(now);
    interval = channel.pass(interval);
    worst.transfer(channel);
  }
}
