package dev.verge.probability;

import dev.verge.Options;
import dev.verge.judge.Judge;
import dev.verge.plan.Present;
import dev.verge.plan.Present.StageFactory;
import dev.verge.plan.RunPlan;

/** The way in for plans and monitors. Naming it loads nothing that draws. */
public enum Simulation implements RunPlan.Simulator {
  RISK;

  @Override
  public StageFactory risk(RunPlan plan, int steps, long period, int cell) {
    return (cells, inputs, options) ->
        Forecast.of(plan, steps, period, cell, cells, inputs, options);
  }

  /** The live judge of a requirement with {@code P}. */
  public static Judge judge(RunPlan plan, Present present, Options options) {
    return ChanceJudge.of(plan, present, options);
  }
}
