package dev.verge.engine.probability.montecarlo;

import dev.verge.engine.distribution.RandomStreams;
import dev.verge.engine.probability.model.ErrorBands;
import dev.verge.engine.probability.model.NoiseSource;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * One source's errors in 64 runs, a reading at a time. Where few errors are large enough to matter,
 * it draws which runs have one; the errors of the others are drawn only if they are asked for.
 */
final class ErrorDraws {
  /** With less correlation than this, a forced error says nothing about the present one. */
  private static final double UNRELATED = 1e-17;

  final NoiseSource source;

  /** Those of the present reading. */
  double[] errors;

  /** The runs whose error may be outside the calm band. */
  long large;

  /** The runs whose forced error belongs to the present reading. */
  long forcedNow;

  private final NoisyReadings readings;
  private final ErrorBands bands;
  private final short[] calm;
  private final RandomStreams dice;
  private final DoubleSupplier sampler;
  private final Consumer<double[]> filler;
  private final ContinuousSampler exponential;

  /** With more than this outside the band, drawing every error is quicker. */
  private final double sparse;

  private final int[] forcedAt = new int[Long.SIZE];
  private final double[] forcedErrors = new double[Long.SIZE];
  private long forced;
  private int nextForced;
  private int reading;
  private long drawn;

  /** Rings with the errors, the large ones and the drawn ones of the readings that delays reach. */
  private final double[][] pastErrors;

  private final long[] pastLarge;
  private final long[] pastDrawn;
  private final int mask;

  /** The hazard that is left until the next large error. */
  private double clock;

  /** It keeps the readings of so many earlier rows. */
  ErrorDraws(NoisyReadings readings, short[] calm, int reach, RandomStreams dice) {
    mask = reach == 0 || readings.count() == 1 ? 0 : 2 * Integer.highestOneBit(reach) - 1;
    pastErrors = new double[mask + 1][Long.SIZE];
    pastLarge = new long[mask + 1];
    pastDrawn = new long[mask + 1];
    errors = pastErrors[0];
    this.readings = readings;
    this.calm = calm;
    this.dice = dice;
    source = readings.source;
    bands = readings.bands;
    sampler = source.law.sampler(dice);
    filler = source.law.filler(dice);
    exponential = ZigguratSampler.Exponential.of(dice);
    sparse = source.law.invertsQuickly() ? 0.08 : 2e-4;
  }

  void start() {
    reading = -1;
    forced = 0;
    nextForced = Integer.MAX_VALUE;
    clock = exponential.sample();
  }

  /** Puts a run's error at some reading outside the band of that level. */
  void force(int run, int at, int level) {
    forced |= 1L << run;
    forcedAt[run] = at;
    forcedErrors[run] = bands.drawOutside(level, dice);
    nextForced = Math.min(nextForced, at);
  }

  /** Moves to a row, which is the one after the last. Returns whether it has a new reading. */
  boolean moveTo(int row) {
    if (row != readings.rows[reading + 1]) {
      return false;
    }
    if (mask > 0) {
      keep();
    }
    int level = calm[++reading];
    drawn = -1;
    large = -1;
    forcedNow = 0;
    if (source.drifts()) {
      drift();
      large = level < 0 || bands.outside[level] > 0.25 ? -1 : outside(level, -1);
    } else if (level < 0 || bands.outside[level] > sparse) {
      filler.accept(errors);
    } else {
      drawLarge(level);
    }
    if (reading == nextForced) {
      applyForced();
    }
    return true;
  }

  /** Leaves the present reading in the rings, and takes the next place. */
  private void keep() {
    pastLarge[reading & mask] = large;
    pastDrawn[reading & mask] = drawn;
    double[] next = pastErrors[(reading + 1) & mask];
    if (source.drifts()) {
      System.arraycopy(errors, 0, next, 0, Long.SIZE);
    }
    errors = next;
  }

  /** As {@link #large}, at the present row or an earlier one. Runs with delays start at row 0. */
  long largeAt(int row) {
    return row >= reading ? large : pastLarge[row & mask];
  }

  /** The errors at such a row, of which those of some runs have been drawn. */
  double[] errorsAt(int row, long runs) {
    if (row >= reading) {
      fill(runs);
      return errors;
    }
    fill(pastErrors[row & mask], calm[row], runs & ~pastDrawn[row & mask]);
    pastDrawn[row & mask] |= runs;
    return pastErrors[row & mask];
  }

  /** Skips to each large error by an exponential wait, which is exact however rare they are. */
  private void drawLarge(int level) {
    double hazard = bands.hazard[level];
    large = 0;
    int run = 0;
    while (clock < (Long.SIZE - run) * hazard) {
      run = Math.min(Long.SIZE - 1, run + (int) (clock / hazard));
      large |= 1L << run;
      errors[run++] = bands.drawOutside(level, dice);
      clock = exponential.sample();
    }
    clock -= (Long.SIZE - run) * hazard;
    drawn = large;
  }

  private void drift() {
    double kept = readings.correlations[reading];
    double fresh = Math.sqrt(1 - kept * kept);
    for (int run = 0; run < Long.SIZE; run++) {
      double expected = reading == 0 ? 0 : kept * errors[run];
      double change = fresh * sampler.getAsDouble();
      errors[run] =
          (forced >>> run & 1) == 0 ? expected + change : bridge(run, expected, change, kept);
    }
  }

  /** A drift's next value, given also the forced one that is still to come. */
  private double bridge(int run, double expected, double change, double kept) {
    double ahead = source.correlation(readings.times[forcedAt[run]] - readings.times[reading]);
    if (ahead < UNRELATED || ahead == 1) {
      return ahead == 1 ? forcedErrors[run] : expected + change;
    }
    double open = 1 - kept * kept * ahead * ahead;
    double pull = (1 - kept * kept) * ahead / open;
    return expected
        + pull * (forcedErrors[run] - ahead * expected)
        + change * Math.sqrt((1 - ahead * ahead) / open);
  }

  private void applyForced() {
    nextForced = Integer.MAX_VALUE;
    for (long rest = forced; rest != 0; rest &= rest - 1) {
      int run = Long.numberOfTrailingZeros(rest);
      if (forcedAt[run] == reading) {
        errors[run] = forcedErrors[run];
        forcedNow |= 1L << run;
      } else {
        nextForced = Math.min(nextForced, forcedAt[run]);
      }
    }
    forced &= ~forcedNow;
    large |= forcedNow;
    drawn |= forcedNow;
  }

  /** Draws those of some runs' errors that are so far only known to be small. */
  void fill(long runs) {
    fill(errors, calm[reading], runs & ~drawn);
    drawn |= runs;
  }

  private void fill(double[] target, int level, long runs) {
    for (long rest = runs; rest != 0; rest &= rest - 1) {
      double error = sampler.getAsDouble();
      while (!bands.holds(level, error)) {
        error = sampler.getAsDouble();
      }
      target[Long.numberOfTrailingZeros(rest)] = error;
    }
  }

  /**
   * Those of some runs whose error is outside its band of these, none narrower than the calm one.
   */
  long excursions(short[] levels, long runs) {
    return outside(levels[reading], runs & large);
  }

  private long outside(int level, long runs) {
    long found = 0;
    for (long rest = runs; rest != 0; rest &= rest - 1) {
      int run = Long.numberOfTrailingZeros(rest);
      found |= bands.holds(level, errors[run]) ? 0 : 1L << run;
    }
    return found;
  }
}
