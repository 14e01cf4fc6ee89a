package dev.verge.probability;

import dev.verge.Estimate;
import dev.verge.Sampling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts runs on a recorded log, and turns counts into bounds on the formula's probability. */
final class Ensemble {
  /** The evaluations of a row that are worth a thread. */
  private static final double SHARE = 1e5;

  /** The probability that a run stands for, if there is only one. */
  final double mass;

  /** Whether the runs counted are those in which the formula is false. */
  final boolean countsFalse;

  final Failures failures;
  final double cost;

  private final Survey survey;
  private final boolean covered;
  private final Crew<Batch> crew;

  Ensemble(Survey survey, @Nullable Cover cover, Sampling sampling) {
    this.survey = survey;
    covered = cover != null;
    mass = cover == null ? 1 : cover.mass;
    countsFalse = covered && survey.radius > 0;
    cost = survey.cost();
    Failures found = new Failures(survey.experiment, survey.spans);
    failures = found;
    crew = new Crew<>(sampling.threads(), () -> new Batch(survey, cover, found));
  }

  boolean isCovered() {
    return covered;
  }

  /** Judges the first so many runs of a seed on the rows before {@code size}. */
  Tally count(long seed, int runs, int size) {
    boolean locates =
        size == survey.spans.size && (!covered || countsFalse == failures.areOfTruth());
    List<Tally> tallies = new ArrayList<>();
    crew.run(
        Math.ceilDiv(runs, Long.SIZE),
        (int) (runs * cost / SHARE),
        batch -> {
          Tally tally = new Tally(locates ? survey.end : 0);
          tallies.add(tally);
          return number -> {
            int rest = runs - number * Long.SIZE;
            batch.run(seed, number, rest >= Long.SIZE ? -1 : (1L << rest) - 1, size, tally);
          };
        });
    return tallies.stream().reduce(Tally::plus).orElseThrow();
  }

  /** What a tally on the rows before {@code size} shows. */
  Range range(Tally tally, Proportions proportions, int size) {
    int surely = countsFalse ? tally.possible : tally.forGood;
    int perhaps = countsFalse ? tally.forGood : tally.possible;
    // Outside the cover the formula keeps its value on the log, but maybe not for good.
    boolean bounded = !covered || survey.isCoveredForGood(size);
    Range counted =
        new Range(
            Odds.of(mass * proportions.low(surely)),
            Odds.of(mass * proportions.low(Math.min(tally.low, tally.high))),
            Odds.of(mass * proportions.high(Math.max(tally.low, tally.high))),
            bounded ? Odds.of(mass * proportions.high(perhaps)) : Odds.ALWAYS);
    return countsFalse ? counted.negated() : counted;
  }

  /** The estimate from a tally; NaN if missing data makes a difference. */
  double probability(Tally tally, int runs) {
    double counted = mass * tally.low / runs;
    return tally.low != tally.high ? Double.NaN : countsFalse ? 1 - counted : counted;
  }

  /** The threshold, as a share of the runs counted. */
  double threshold() {
    double odds = survey.experiment.goal.threshold();
    return Odds.probability(countsFalse ? -odds : odds) / mass;
  }

  List<Estimate.Loss> losses(Tally tally, int runs) {
    Losses losses = new Losses();
    for (int row = 0; row < tally.failures.length; row++) {
      losses.add(row, survey.spans.times[row], mass * tally.failures[row] / runs);
    }
    return losses.stretches();
  }
}
