package dev.verge;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The probability that the formula under a {@code P} is true on the log.
 *
 * @param probability NaN where missing data leaves it open
 * @param low with {@code high}, the interval; it spans all readings of missing data
 * @param confidence of the interval; 1 where the figure is exact
 * @param holds empty unless the whole interval lies on one side of the threshold
 * @param runs how many were evaluated in all
 * @param losses where the runs that count against the requirement first failed, in order of time;
 *     empty from a {@link Monitor}
 */
public record Estimate(
    double probability,
    double low,
    double high,
    double confidence,
    Optional<Boolean> holds,
    Method method,
    long runs,
    List<Loss> losses) {

  /** How a probability was found. */
  public enum Method {
    /** By calculation. */
    EXACT,
    /** From as many runs as it took. */
    SEQUENTIAL,
    /** From a number of runs that was set beforehand. */
    FIXED_SIZE,
    /** From runs that each have some large error, weighed by the chance of one. */
    IMPORTANCE_SAMPLING,
    /** From runs bred towards the rare outcome. The interval's confidence is approximate. */
    SPLITTING;

    /** The name that reports use, such as {@code fixed_size}. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A stretch of the log, and the probability of failing there first. */
  public record Loss(long start, long end, double probability) {}
}
