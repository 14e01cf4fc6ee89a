package dev.verge.engine.probability.prediction;

import dev.verge.engine.environment.StepTransitions;
import dev.verge.engine.probability.particles.HiddenPathParticles;
import dev.verge.engine.term.LockstepRoutine;
import dev.verge.plan.PredictionPlan;
import java.util.Arrays;

/**
 * All the runs of a requirement with no term over time, side by side: each step is one loop over
 * the runs for each equation, and one for each condition's margin. An environment seldom moves in a
 * step, so only the runs with the lowest draws are looked at for that.
 */
final class LockstepRuns {
  private final int runs;
  private final PredictedCells future;
  private final HiddenPathParticles paths;
  private final FutureDraws source;
  private final DrawTable table;
  private final LockstepRoutine.Lanes lanes;
  private final PredictionPlan.AtZero[] zeros;
  private final double[] margins;
  private final double[] least;
  private double[][] values;
  private double[][] nextValues;

  /** Each run's joint state of the environments, at the present sample and at the latest step. */
  private final int[] origins;

  private final int[] situations;
  private boolean originsDrawn;

  /** By situation, the invariants, and whether they are those of this simulation. */
  private final long[][] invariants;

  private final boolean[] current;

  LockstepRuns(
      PredictionPlan.Lockstep plan,
      int runs,
      PredictedCells future,
      HiddenPathParticles paths,
      FutureDraws source,
      DrawTable table) {
    this.runs = runs;
    this.future = future;
    this.paths = paths;
    this.source = source;
    this.table = table;
    lanes = plan.terms().on(future.cells, runs);
    zeros = plan.zeros().toArray(PredictionPlan.AtZero[]::new);
    margins = new double[runs];
    least = new double[runs];
    values = new double[future.moving.length][runs];
    nextValues = new double[future.moving.length][runs];
    origins = new int[runs];
    situations = new int[runs];
    current = new boolean[paths.possible.length];
    invariants = new long[current.length][];
    Arrays.setAll(invariants, unused -> lanes.newInvariants());
  }

  /** The belief may have changed. */
  void prepare() {
    originsDrawn = false;
  }

  /**
   * Each run's least margin from the sample in the cells up to the horizon; NaN if it met missing
   * data. The triggers must be known.
   */
  double[] leastMargins() {
    start();
    lanes.compute(values.length, least);
    for (int step = 0; step < table.draws.length; step++) {
      moveInputs(step);
      moveEnvironments(step);
      lanes.compute(values.length, margins);
      lower(least, margins);
    }
    return least;
  }

  /** Sorts the runs by the truth of the conditions at each of the same samples. */
  void sort(RunPartition partition) {
    start();
    partition.reset();
    refine(partition);
    for (int step = 0; step < table.draws.length; step++) {
      moveInputs(step);
      moveEnvironments(step);
      refine(partition);
    }
  }

  private void refine(RunPartition partition) {
    for (int index = 0; index < zeros.length; index++) {
      lanes.compute(values.length + index, margins);
      partition.refine(margins, zeros[index] != PredictionPlan.AtZero.EITHER);
    }
  }

  private void start() {
    for (int index = 0; index < values.length; index++) {
      Arrays.fill(values[index], future.cells.real(future.moving[index]));
      lanes.bind(future.moving[index], values[index]);
    }
    placeRuns();
  }

  private static void lower(double[] least, double[] margins) {
    for (int run = 0; run < least.length; run++) {
      least[run] = Math.min(least[run], margins[run]);
    }
  }

  private void placeRuns() {
    Arrays.fill(current, false);
    if (paths.count == 1) {
      Arrays.fill(situations, paths.possible[0]);
      lanes.setInvariants(invariants(paths.possible[0]), 0, runs);
      return;
    }
    for (int run = 0; run < runs; run++) {
      if (!originsDrawn) {
        source.begin(run);
        origins[run] = paths.draw(source.stream);
      }
      place(run, origins[run]);
    }
    originsDrawn = true;
  }

  private void place(int run, int situation) {
    situations[run] = situation;
    lanes.setInvariants(invariants(situation), run, run + 1);
  }

  private long[] invariants(int situation) {
    if (!current[situation]) {
      for (int index = 0; index < future.states.length; index++) {
        future.cells.words[future.states[index]] = paths.state(situation, index);
      }
      lanes.readInvariants(invariants[situation]);
      current[situation] = true;
    }
    return invariants[situation];
  }

  private void moveInputs(int step) {
    for (int index = 0; index < future.draws.length; index++) {
      lanes.bind(future.draws[index], table.draws[step][index]);
    }
    for (int index = 0; index < values.length; index++) {
      lanes.compute(index, nextValues[index]);
    }
    double[][] old = values;
    values = nextValues;
    nextValues = old;
    for (int index = 0; index < values.length; index++) {
      lanes.bind(future.moving[index], values[index]);
    }
  }

  private void moveEnvironments(int step) {
    for (int index = 0; index < future.moves.length; index++) {
      StepTransitions move = future.moves[index];
      double[] draws = table.moves[step][index];
      for (int rank = 0; rank < runs && draws[rank] < move.mostLeaving(); rank++) {
        int run = table.movers[step][index][rank];
        int from = paths.state(situations[run], index);
        int to = move.move(from, draws[rank]);
        if (to != from) {
          place(run, paths.moved(situations[run], index, to));
        }
      }
    }
  }
}
