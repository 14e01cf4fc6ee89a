package dev.verge.bench;

import dev.verge.Log;
import java.util.Arrays;
import java.util.Random;

/** The benchmarks' data: two noisy sums of sines, the same in every run. */
final class Signals {
  static final int SAMPLES = 1_000_000;
  static final long SECOND = 1_000_000_000;

  final double[] x;
  final double[] y;

  Signals(int samples) {
    x = new double[samples];
    y = new double[samples];
    Random noise = new Random(1);
    for (int i = 0; i < samples; i++) {
      x[i] = 10 * Math.sin(0.01 * i) + 3 * Math.sin(0.37 * i) + noise.nextGaussian();
      y[i] = 10 * Math.cos(0.013 * i) + 2 * Math.sin(0.29 * i) + noise.nextGaussian();
    }
  }

  /** Samples a second apart. */
  Log regular() {
    long[] times = new long[x.length];
    Arrays.setAll(times, i -> i * SECOND);
    return at(times);
  }

  /** Samples between 0.5 and 1.5 seconds apart. */
  Log irregular() {
    long[] times = new long[x.length];
    Random steps = new Random(2);
    for (int i = 1; i < times.length; i++) {
      times[i] = times[i - 1] + steps.nextLong(SECOND / 2, 3 * SECOND / 2);
    }
    return at(times);
  }

  private Log at(long[] times) {
    return Log.of(times).with("x", x).with("y", y);
  }
}
