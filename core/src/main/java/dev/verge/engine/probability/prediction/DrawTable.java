package dev.verge.engine.probability.prediction;

import dev.verge.plan.PredictionPlan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The {@link FutureDraws} of all runs, as columns. Monitors share it, and never change it. */
final class DrawTable {
  /** The most numbers in a table. */
  private static final long LARGEST = 1 << 23;

  /** By step, draw and run. */
  final double[][][] draws;

  /** By step and environment, the draws for its move in rising order, and the run of each. */
  final double[][][] moves;

  final int[][][] movers;

  DrawTable(PredictionPlan plan, long seed, int runs) {
    int environments = plan.runs().environments().size();
    draws = new double[plan.steps()][plan.motion().draws().size()][runs];
    moves = new double[plan.steps()][environments][runs];
    movers = new int[plan.steps()][environments][];
    FutureDraws source = new FutureDraws(plan, seed);
    for (int run = 0; run < runs; run++) {
      source.begin(run);
      for (int environment = 0; environment < environments; environment++) {
        source.stream.nextInner();
      }
      for (int step = 0; step < draws.length; step++) {
        for (int draw = 0; draw < draws[step].length; draw++) {
          draws[step][draw][run] = source.draw(draw);
        }
        for (double[] move : moves[step]) {
          move[run] = source.stream.nextInner();
        }
      }
    }
    for (int step = 0; step < draws.length; step++) {
      for (int environment = 0; environment < environments; environment++) {
        double[] move = moves[step][environment];
        movers[step][environment] =
            IntStream.range(0, runs)
                .boxed()
                .sorted(Comparator.comparingDouble(run -> move[run]))
                .mapToInt(run -> run)
                .toArray();
        Arrays.sort(move);
      }
    }
  }

  static boolean fits(PredictionPlan plan, int runs) {
    long columns = (long) plan.motion().draws().size() + plan.runs().environments().size();
    return columns * plan.steps() * runs <= LARGEST;
  }
}
