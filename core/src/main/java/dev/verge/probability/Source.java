package dev.verge.probability;

import dev.verge.distribution.Law;
import dev.verge.logic.Distribution;
import dev.verge.logic.Noise;
import org.jspecify.annotations.Nullable;

/** One {@code noise} line: where its error goes, and how it is distributed. */
final class Source {
  /** The input's number, which is also its cell. */
  final int input;

  final Noise noise;
  final Law law;

  /** The nanoseconds in which a drift's correlation falls by e; 0 for any other noise. */
  private final double memory;

  private @Nullable Bands bands;

  Source(Noise noise, int input) {
    this.noise = noise;
    this.input = input;
    law = Law.of(noise.distribution());
    memory = noise.distribution() instanceof Distribution.Drift drift ? drift.tau() * 1e9 : 0;
  }

  boolean drifts() {
    return memory > 0;
  }

  /** The correlation of a drift's values so far apart. */
  double correlation(long nanos) {
    return Math.exp(-nanos / memory);
  }

  /** Whether its logarithm, or itself, is normal. */
  boolean isGaussian() {
    return drifts()
        || noise.distribution() instanceof Distribution.Normal
        || noise.distribution() instanceof Distribution.LogNormal;
  }

  double apply(double reading, double error) {
    return noise.multiplies() ? reading * error : reading + error;
  }

  synchronized Bands bands() {
    if (bands == null) {
      bands = new Bands(law);
    }
    return bands;
  }
}
