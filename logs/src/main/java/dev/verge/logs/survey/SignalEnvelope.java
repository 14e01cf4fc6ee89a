package dev.verge.logs.survey;

import java.util.Arrays;

/**
 * The least and the greatest value of a signal in each of about a hundred stretches of time: enough
 * for a small plot. Values may come in any order. Stretches double in length when they run out.
 */
public final class SignalEnvelope {
  private static final int STRETCHES = 128;

  /** Rings: the stretch of a time is that time shifted right, modulo their length. */
  private double[] least = {};

  private double[] greatest = {};
  private int shift;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  void add(long time, double value) {
    if (!Double.isFinite(value)) {
      return;
    }
    int wanted = shift;
    while (Long.compareUnsigned(
            (Math.max(last, time) >> wanted) - (Math.min(first, time) >> wanted), STRETCHES)
        >= 0) {
      wanted++;
    }
    if (wanted > shift || least.length == 0) {
      widen(wanted);
    }
    first = Math.min(first, time);
    last = Math.max(last, time);
    include(time >> shift, value, value);
  }

  private void widen(int wider) {
    double[] low = least;
    double[] high = greatest;
    least = new double[STRETCHES];
    greatest = new double[STRETCHES];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
    for (long stretch = first >> shift; stretch <= last >> shift; stretch++) {
      include(stretch >> (wider - shift), low[slot(stretch)], high[slot(stretch)]);
    }
    shift = wider;
  }

  private void include(long stretch, double low, double high) {
    int slot = slot(stretch);
    least[slot] = Math.min(least[slot], low);
    greatest[slot] = Math.max(greatest[slot], high);
  }

  private static int slot(long stretch) {
    return (int) (stretch & (STRETCHES - 1));
  }

  /** Takes a stretch that has a value. */
  @FunctionalInterface
  public interface StretchListener {
    void stretch(long start, double least, double greatest);
  }

  /** Goes through the stretches in the order of time. */
  public void forEach(StretchListener listener) {
    for (long stretch = first >> shift; stretch <= last >> shift; stretch++) {
      if (least[slot(stretch)] <= greatest[slot(stretch)]) {
        listener.stretch(
            Math.max(first, stretch << shift), least[slot(stretch)], greatest[slot(stretch)]);
      }
    }
  }
}
