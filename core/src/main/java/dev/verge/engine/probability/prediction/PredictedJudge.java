package dev.verge.engine.probability.prediction;

import dev.verge.Options;
import dev.verge.engine.probability.model.SimulatedCells;
import dev.verge.engine.probability.particles.Particle;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.verdict.VerdictTrackers;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.plan.PredictionPlan;
import dev.verge.plan.SimulationPlan;
import dev.verge.plan.Strategy;
import java.util.function.Supplier;

/** Judges the samples of a predicted run. One with no memory needs no verdict tracker for that. */
final class PredictedJudge {
  /** Whether a failure has become certain, or missing data leaves that open. */
  enum Outcome {
    SAFE,
    UNDECIDED,
    FAILED
  }

  final Particle particle;
  final boolean memoryless;

  private final RoutineEvaluation leaves;

  PredictedJudge(PredictionPlan plan, Particle particle) {
    this.particle = particle;
    memoryless = plan.isMemoryless();
    leaves = plan.runs().leaves().on(particle.world.cells);
  }

  /** Makes runs that have seen no sample. */
  static Supplier<Particle> particles(PredictionPlan plan, InputState inputs, Options options) {
    SimulationPlan runs = plan.runs();
    return Particle.factory(
        runs,
        () -> new SimulatedCells(runs, inputs, options),
        plan.automata() && runs.compiled().strategy() instanceof Strategy.ByAutomata strategy
            ? VerdictTrackers.automata(runs.compiled(), strategy, runs.slots())
            : VerdictTrackers.threeValued(runs.compiled(), runs.slots()));
  }

  /** Judges the sample that is in the run's cells. */
  Outcome judge(long time) {
    if (memoryless) {
      leaves.run();
      return RobustnessBits.isTrue(leaves.lower()[0])
          ? Outcome.SAFE
          : RobustnessBits.isTrue(leaves.upper()[0]) ? Outcome.UNDECIDED : Outcome.FAILED;
    }
    particle.judge(time, time);
    return particle.judge.failed()
        ? Outcome.FAILED
        : particle.judge.undecided() ? Outcome.UNDECIDED : Outcome.SAFE;
  }
}
