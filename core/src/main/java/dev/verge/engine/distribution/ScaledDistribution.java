package dev.verge.engine.distribution;

import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/** A family with a density, moved and stretched. */
record ScaledDistribution(
    ContinuousDistribution family, double location, double scale, boolean invertsQuickly)
    implements RealDistribution {
  @Override
  public double below(double x) {
    return family.cumulativeProbability((x - location) / scale);
  }

  @Override
  public double above(double x) {
    return family.survivalProbability((x - location) / scale);
  }

  @Override
  public double fromBelow(double p) {
    return invertsQuickly
        ? location + scale * family.inverseCumulativeProbability(p)
        : RealDistribution.super.fromBelow(p);
  }

  @Override
  public double fromAbove(double p) {
    return invertsQuickly
        ? location + scale * family.inverseSurvivalProbability(p)
        : RealDistribution.super.fromAbove(p);
  }

  @Override
  public double mean() {
    return family instanceof TDistribution ? location : location + scale * family.getMean();
  }

  @Override
  public DoubleSupplier sampler(UniformRandomProvider random) {
    ContinuousDistribution.Sampler sampler = family.createSampler(random);
    return () -> location + scale * sampler.sample();
  }

  /** The normal is most of the work of most checks, so it gets a loop with nothing in between. */
  @Override
  public Consumer<double[]> filler(UniformRandomProvider random) {
    if (!(family instanceof NormalDistribution normal)) {
      return RealDistribution.super.filler(random);
    }
    ZigguratSampler.NormalizedGaussian standard = ZigguratSampler.NormalizedGaussian.of(random);
    double mean = location + scale * normal.getMean();
    double deviation = scale * normal.getStandardDeviation();
    return values -> {
      for (int index = 0; index < values.length; index++) {
        values[index] = standard.sample();
      }
      for (int index = 0; index < values.length; index++) {
        values[index] = mean + deviation * values[index];
      }
    };
  }
}
