package dev.verge.engine.probability;

import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.engine.prediction.Predictor;
import dev.verge.engine.probability.prediction.ExactPredictor;
import dev.verge.engine.probability.prediction.SamplingTables;
import dev.verge.engine.probability.prediction.SimulatedRisk;
import dev.verge.engine.probability.prediction.TimeToViolation;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.term.Cells;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.lang.logic.Term;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.PredictionPlan;
import dev.verge.plan.SimulationPlan;

/** The way in for plans and monitors. Naming it loads nothing that draws. */
public enum ProbabilityEngine implements SimulationPlan.Simulator {
  RISK;

  @Override
  public Predictor predictor(PredictionPlan plan, Cells cells, InputState inputs, Options options) {
    if (plan.kind() == Term.Prediction.Question.TIME_TO_VIOLATION) {
      return new TimeToViolation(plan, cells, inputs, options);
    }
    return plan.exact() != null
        ? new ExactPredictor(plan, plan.exact(), cells, inputs, options)
        : new SimulatedRisk(plan, cells, inputs, options);
  }

  @Override
  public double leastRisk(Sampling sampling) {
    return SamplingTables.top(sampling, 0);
  }

  /** The live judge of a requirement with {@code P}. */
  public static VerdictTracker judge(SimulationPlan plan, CurrentSample present, Options options) {
    return ProbabilityTracker.of(plan, present, options);
  }
}
