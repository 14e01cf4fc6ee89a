package dev.verge.engine.distribution;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import org.apache.commons.rng.UniformRandomProvider;

/** One of some values, each as likely as another. */
final class EmpiricalDistribution implements RealDistribution {
  private final double[] sorted;

  EmpiricalDistribution(double... values) {
    sorted = Arrays.stream(values).sorted().toArray();
  }

  @Override
  public double below(double x) {
    return (double) countBelow(x) / sorted.length;
  }

  @Override
  public double above(double x) {
    return (double) (sorted.length - countBelow(Math.nextUp(x))) / sorted.length;
  }

  private int countBelow(double x) {
    int low = 0;
    for (int high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < x) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public double fromBelow(double p) {
    return sorted[rank(p)];
  }

  @Override
  public double fromAbove(double p) {
    return sorted[sorted.length - 1 - rank(p)];
  }

  private int rank(double p) {
    return Math.min(sorted.length - 1, (int) (p * sorted.length));
  }

  @Override
  public boolean invertsQuickly() {
    return true;
  }

  @Override
  public double mean() {
    return Arrays.stream(sorted).average().orElseThrow();
  }

  @Override
  public DoubleSupplier sampler(UniformRandomProvider random) {
    return () -> sorted[random.nextInt(sorted.length)];
  }
}
