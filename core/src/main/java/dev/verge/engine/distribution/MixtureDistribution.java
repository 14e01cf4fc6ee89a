package dev.verge.engine.distribution;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.GuideTableDiscreteSampler;

/** A draw from one of several laws, chosen by weights that add up to 1. */
final class MixtureDistribution implements RealDistribution {
  private final List<RealDistribution> parts;
  private final double[] weights;

  MixtureDistribution(List<RealDistribution> parts, double[] weights) {
    this.parts = parts;
    this.weights = weights;
  }

  @Override
  public double below(double x) {
    return weigh(part -> part.below(x));
  }

  @Override
  public double above(double x) {
    return weigh(part -> part.above(x));
  }

  private double weigh(ToDoubleFunction<RealDistribution> probability) {
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i] * probability.applyAsDouble(parts.get(i));
    }
    return Math.min(1, sum);
  }

  @Override
  public double mean() {
    return IntStream.range(0, weights.length)
        .mapToDouble(i -> weights[i] * parts.get(i).mean())
        .sum();
  }

  @Override
  public DoubleSupplier sampler(UniformRandomProvider random) {
    DiscreteSampler choice = GuideTableDiscreteSampler.of(random, weights);
    List<DoubleSupplier> samplers = parts.stream().map(part -> part.sampler(random)).toList();
    return () -> samplers.get(choice.sample()).getAsDouble();
  }
}
