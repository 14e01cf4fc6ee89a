package dev.verge;

import java.util.OptionalInt;

/**
 * How the probability of a {@code P} requirement is found.
 *
 * @param seed the same seed gives the same results, whatever the number of threads
 * @param confidence the least chance that an interval holds the true probability
 * @param runs a fixed number of runs; without one, a check samples until the interval decides
 * @param interval the interval for a fixed number of runs
 * @param exact whether to calculate the probability where the formula's shape allows it
 * @param threads the most threads that a check uses
 */
public record Sampling(
    long seed, double confidence, OptionalInt runs, Interval interval, boolean exact, int threads) {
  public static final int MAX_RUNS = 1_000_000_000;

  /** An interval for a proportion. */
  public enum Interval {
    /** Never covers less often than the confidence says. */
    CLOPPER_PEARSON,
    /** A little narrower; covers too seldom where very few runs fail, or very few succeed. */
    WILSON
  }

  public Sampling {
    if (!(confidence > 0 && confidence < 1)) {
      throw new VergeException(
          "the confidence must lie between 0 and 1, such as 0.99, but is " + confidence);
    }
    if (runs.orElse(1) < 1 || runs.orElse(1) > MAX_RUNS) {
      throw new VergeException(
          "the number of runs must be from 1 to " + MAX_RUNS + ", but is " + runs.getAsInt());
    }
    if (threads < 1) {
      throw new VergeException("the number of threads must be at least 1, but is " + threads);
    }
  }

  public static Sampling defaults() {
    return new Sampling(
        0, 0.99, OptionalInt.empty(), Interval.CLOPPER_PEARSON, true, Integer.MAX_VALUE);
  }

  public Sampling withSeed(long seed) {
    return new Sampling(seed, confidence, runs, interval, exact, threads);
  }

  public Sampling withConfidence(double confidence) {
    return new Sampling(seed, confidence, runs, interval, exact, threads);
  }

  public Sampling withRuns(int runs) {
    return new Sampling(seed, confidence, OptionalInt.of(runs), interval, exact, threads);
  }

  public Sampling withInterval(Interval interval) {
    return new Sampling(seed, confidence, runs, interval, exact, threads);
  }

  public Sampling withExact(boolean exact) {
    return new Sampling(seed, confidence, runs, interval, exact, threads);
  }

  public Sampling withThreads(int threads) {
    return new Sampling(seed, confidence, runs, interval, exact, threads);
  }
}
