package dev.verge.probability;

import dev.verge.Sampling;
import org.apache.commons.statistics.interval.BinomialConfidenceInterval;
import org.apache.commons.statistics.interval.Interval;

/**
 * Intervals for a probability from so many runs, which miss it at most {@code error} of the time.
 */
record Proportions(Sampling.Interval kind, int runs, double error) {
  double low(int hits) {
    return hits == 0 ? 0 : interval(hits).getLowerBound();
  }

  double high(int hits) {
    return hits == runs ? 1 : interval(hits).getUpperBound();
  }

  private Interval interval(int hits) {
    return (kind == Sampling.Interval.WILSON
            ? BinomialConfidenceInterval.WILSON_SCORE
            : BinomialConfidenceInterval.CLOPPER_PEARSON)
        .fromErrorRate(runs, hits, error);
  }
}
