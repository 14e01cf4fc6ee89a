package dev.verge.engine.probability.montecarlo;

import dev.verge.engine.distribution.RandomStreams;
import dev.verge.engine.probability.model.WholeLogEvaluator;
import dev.verge.engine.probability.statistics.OutcomeCounts;
import dev.verge.engine.threevalued.AssumedFuture;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Draws and judges 64 runs at a time, on one thread. */
final class RunBatch {
  /** After so many rows it first asks whether all runs have failed. */
  private static final long SOONEST = 256;

  private final NoiseSensitivity survey;
  private final @Nullable ImportanceSampler cover;
  private final FirstFailures failures;
  private final RandomStreams dice = new RandomStreams();
  private final ErrorDraws[] draws;
  private final LiteralBits lanes;
  private final WholeLogEvaluator sweep;

  /** All ones if it counts the runs in which the formula is false. */
  private final long flip;

  /** With a cover, it counts the runs in which the formula loses its usual value. */
  RunBatch(NoiseSensitivity survey, @Nullable ImportanceSampler cover, FirstFailures failures) {
    this.survey = survey;
    this.cover = cover;
    this.failures = failures;
    draws = new ErrorDraws[survey.readings.size()];
    Arrays.setAll(
        draws,
        index ->
            new ErrorDraws(
                survey.readings.get(index), survey.calm[index], reach(survey, index), dice));
    lanes = LiteralBits.of(survey, draws);
    sweep = WholeLogEvaluator.ofWords(survey.spans, survey.experiment::slot);
    flip = cover != null && survey.radius > 0 ? -1 : 0;
  }

  /** How many rows back a source's errors are read. */
  private static int reach(NoiseSensitivity survey, int source) {
    return Arrays.stream(survey.delayed)
        .filter(it -> survey.fitsColumns && it.reads(survey.readings.get(source)))
        .mapToInt(it -> it.reach)
        .max()
        .orElse(0);
  }

  /**
   * Adds some runs of a numbered batch to a tally, judging them on the rows before {@code size}.
   */
  void run(long seed, int number, long runs, int size, OutcomeCounts tally) {
    dice.seek(seed, number);
    long counted = runs & draw(Math.min(size, survey.end));
    long[][] upper = lanes.doubt ? lanes.upper : lanes.lower;
    long low = sweep.evaluate(lanes.lower, size, AssumedFuture.NONE);
    long high = lanes.doubt ? sweep.evaluate(upper, size, AssumedFuture.NONE) : low;
    if (tally.failures.length > 0) {
      if (lanes.doubt && !failures.areOfTruth()) {
        sweep.evaluate(lanes.lower, size, AssumedFuture.NONE);
      }
      failures.count(sweep, counted & (failures.areOfTruth() ? ~high : low), tally.failures);
    }
    boolean open = survey.spans.isOpen() || size < survey.spans.size;
    long forGood = open && low != 0 ? sweep.evaluate(lanes.lower, size, AssumedFuture.WORST) : low;
    long possible = open && high != -1 ? sweep.evaluate(upper, size, AssumedFuture.BEST) : high;
    tally.forGood += Long.bitCount(counted & (forGood ^ flip));
    tally.low += Long.bitCount(counted & (low ^ flip));
    tally.high += Long.bitCount(counted & (high ^ flip));
    tally.possible += Long.bitCount(counted & (possible ^ flip));
  }

  /** Fills in the literals' words. Returns the runs that count. */
  private long draw(int end) {
    start();
    long waiting = cover == null ? 0 : -1;
    long spoilt = 0;
    int dense = survey.dense.nextSetBit(survey.from);
    long review = cover == null && failures.areImmediate() ? survey.spans.first + SOONEST : end;
    for (int row = survey.from; row < end; row++) {
      if (row == review) {
        if (areDecided(row)) {
          break;
        }
        review *= 4;
      }
      long needed = 0;
      if (row == dense) {
        needed = -1;
        dense = survey.dense.nextSetBit(row + 1);
      }
      for (int source = 0; source < draws.length; source++) {
        ErrorDraws each = draws[source];
        if (each.moveTo(row) && cover != null) {
          waiting &= ~each.forcedNow;
          spoilt |= each.excursions(cover.levels[source], waiting);
        }
        needed |= each.large;
        for (DelayedRows delay : survey.delayed) {
          if (needed != -1 && delay.earlier[row] >= 0 && delay.delay.input() == each.source.input) {
            needed |= each.largeAt(delay.earlier[row]);
          }
        }
      }
      if (needed != 0) {
        for (ErrorDraws each : draws) {
          each.fill(needed);
        }
        lanes.evaluate(row, needed);
      }
    }
    return ~spoilt;
  }

  /** Whether so many rows give all runs one value for good, so that the rest need not be drawn. */
  private boolean areDecided(int rows) {
    return failures.areOfTruth()
        ? sweep.evaluate(lanes.upper, rows, AssumedFuture.BEST) == 0
        : sweep.evaluate(lanes.lower, rows, AssumedFuture.WORST) == -1;
  }

  private void start() {
    lanes.start();
    for (int index = 0; index < lanes.states.length; index++) {
      survey.recording.ancestries.get(index).draw(dice, survey.from, lanes.states[index]);
    }
    for (ErrorDraws each : draws) {
      each.start();
    }
    for (int run = 0; cover != null && run < Long.SIZE; run++) {
      cover.force(run, draws, dice);
    }
  }
}
