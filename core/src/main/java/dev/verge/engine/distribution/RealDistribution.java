package dev.verge.engine.distribution;

import dev.verge.lang.logic.Distribution;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.apache.commons.rng.UniformRandomProvider;

/** The distribution of a real. Each tail is computed by itself, so tiny ones keep their digits. */
public interface RealDistribution {
  /** No value that matters lies farther from zero, and the product of two such is finite. */
  double LARGEST = 1e150;

  /** For a drift, the law of its value at any one time. */
  static RealDistribution of(Distribution distribution) {
    return switch (distribution) {
      case Distribution.Mixture it ->
          new MixtureDistribution(
              it.components().stream().map(RealDistribution::of).toList(),
              it.weights().stream().mapToDouble(weight -> weight).toArray());
      case Distribution.Empirical it ->
          new EmpiricalDistribution(it.values().stream().mapToDouble(value -> value).toArray());
      case Distribution.Drift it -> of(new Distribution.Normal(0, it.sigma()));
      case Distribution.StudentT it ->
          new ScaledDistribution(DistributionFamilies.of(it), it.location(), it.scale(), false);
      case Distribution.Gamma it ->
          new ScaledDistribution(DistributionFamilies.of(it), 0, 1, false);
      case Distribution.Beta it -> new ScaledDistribution(DistributionFamilies.of(it), 0, 1, false);
      default -> new ScaledDistribution(DistributionFamilies.of(distribution), 0, 1, true);
    };
  }

  /** The probability of less than x. */
  double below(double x);

  /** The probability of more than x. */
  double above(double x);

  /** The greatest value with at most p of the probability below it. */
  default double fromBelow(double p) {
    return Bisection.last(-LARGEST, LARGEST, x -> below(x) <= p);
  }

  /** The least value with at most p of the probability above it. */
  default double fromAbove(double p) {
    return Bisection.last(LARGEST, -LARGEST, x -> above(x) <= p);
  }

  /** Whether those two take about as long as ten draws, and not as thousands. */
  default boolean invertsQuickly() {
    return false;
  }

  /** The mean; for Student's t, which may have none, the centre. */
  double mean();

  DoubleSupplier sampler(UniformRandomProvider random);

  /** Fills arrays with draws. */
  default Consumer<double[]> filler(UniformRandomProvider random) {
    DoubleSupplier sampler = sampler(random);
    return values -> Arrays.setAll(values, unused -> sampler.getAsDouble());
  }

  /** The probability of a value from low to high, both included. */
  default double between(double low, double high) {
    double under = below(low);
    double over = above(high);
    double inside =
        over > 0.5
            ? below(Math.nextUp(high)) - under
            : under > 0.5 ? above(Math.nextDown(low)) - over : 1 - under - over;
    return Math.max(0, inside);
  }
}
