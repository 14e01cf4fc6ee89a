package dev.verge.engine.probability.prediction;

import dev.verge.engine.distribution.RandomStreams;
import dev.verge.engine.distribution.RealDistribution;
import dev.verge.plan.PredictionPlan;
import java.util.function.DoubleSupplier;

/**
 * The random numbers of each run's future. They are the same at every sample and for every value
 * that a search tries (common random numbers), so a risk moves only with the situation. A run draws
 * each environment's present state; and in each step its equations' draws, and then each
 * environment's move.
 */
final class FutureDraws {
  final RandomStreams stream = new RandomStreams();

  private final long seed;
  private final DoubleSupplier[] samplers;

  FutureDraws(PredictionPlan plan, long seed) {
    this.seed = seed;
    samplers =
        plan.motion().draws().stream()
            .map(draw -> RealDistribution.of(draw.distribution()).sampler(stream))
            .toArray(DoubleSupplier[]::new);
  }

  void begin(int run) {
    stream.seek(seed, run + 1L);
  }

  /** The next value of one of the equations' draws. */
  double draw(int index) {
    return samplers[index].getAsDouble();
  }
}
