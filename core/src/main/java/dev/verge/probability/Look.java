package dev.verge.probability;

import dev.verge.Verdict;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** One look at the probability: so many runs of a seed, and what they show. */
record Look(Survey survey, Ensemble ensemble, long seed, Proportions proportions, Tally tally) {
  private static final int FEWEST_RUNS = 1024;

  static Look take(Survey survey, Ensemble ensemble, long seed, Proportions proportions) {
    Tally tally = ensemble.count(seed, proportions.runs(), survey.spans.size);
    return new Look(survey, ensemble, seed, proportions, tally);
  }

  Range range() {
    return ensemble.range(tally, proportions, survey.spans.size);
  }

  /** The width of the interval under one reading of missing data; the greater of the two. */
  double width() {
    return ensemble.mass
        * Math.max(
            proportions.high(tally.low) - proportions.low(tally.low),
            proportions.high(tally.high) - proportions.low(tally.high));
  }

  /**
   * Whether missing data alone puts the threshold inside the interval, so that no runs can help.
   */
  boolean isHopeless() {
    return proportions.high(Math.min(tally.low, tally.high)) < ensemble.threshold()
        && ensemble.threshold() < proportions.low(Math.max(tally.low, tally.high));
  }

  /** The time at which the runs that were by then decided for good settled a permanent verdict. */
  long decidedAt(Verdict verdict) {
    Failures failures = ensemble.failures;
    boolean counted = verdict == Verdict.VIOLATED && failures.areImmediate();
    return survey.spans.firstTime(
        counted && tally.failures.length > 0 ? byFailures() : byRerunning());
  }

  private IntPredicate byFailures() {
    int[] sums = tally.failures.clone();
    Arrays.parallelPrefix(sums, Integer::sum);
    return size -> {
      int failed = sums[Math.min(size, sums.length) - 1];
      double odds = Odds.of(ensemble.mass * proportions.low(failed));
      return !survey.experiment.goal.isMetBy(ensemble.failures.areOfTruth() ? -odds : odds);
    };
  }

  /** Judges again, on fewer rows, as few of the runs as it takes to settle the verdict. */
  private IntPredicate byRerunning() {
    int runs = Math.min(FEWEST_RUNS, proportions.runs());
    while (runs < proportions.runs() && !settles(runs, survey.spans.size)) {
      runs = (int) Math.min(4L * runs, proportions.runs());
    }
    int enough = runs;
    return size -> settles(enough, size);
  }

  private boolean settles(int runs, int size) {
    Proportions fewer = new Proportions(proportions.kind(), runs, proportions.error());
    Range range = ensemble.range(ensemble.count(seed, runs, size), fewer, size);
    return survey.experiment.goal.isSettledBy(range.forGood(), range.possible());
  }
}
