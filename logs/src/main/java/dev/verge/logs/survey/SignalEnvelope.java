package dev.verge.logs.survey;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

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

  /** A stretch that has a value. */
  public record Stretch(long start, double least, double greatest) {}

  /** In the order of time. */
  public List<Stretch> stretches() {
    return LongStream.rangeClosed(first >> shift, last >> shift)
        .mapToObj(
            it -> new Stretch(Math.max(first, it << shift), least[slot(it)], greatest[slot(it)]))
        .filter(it -> it.least <= it.greatest)
        .toList();
  }
}
