package dev.verge.bench;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** Times every step of a run, since a sample of them would miss the worst. */
final class StepTimes {
  private StepTimes() {}

  /** A quantile of so many steps, once warm, in nanoseconds with a reading of the clock in each. */
  static double quantile(IntConsumer step, LongSupplier clock, int steps, double fraction) {
    long[] nanos = new long[steps];
    for (long warm = System.nanoTime() + 2 * SineSignals.SECOND; System.nanoTime() < warm; ) {
      time(step, clock, nanos);
    }
    time(step, clock, nanos);
    Arrays.sort(nanos);
    return (double) nanos[(int) (fraction * (nanos.length - 1))];
  }

  private static void time(IntConsumer step, LongSupplier clock, long[] nanos) {
    long before = clock.getAsLong();
    for (int i = 0; i < nanos.length; i++) {
      step.accept(i);
      long after = clock.getAsLong();
      nanos[i] = after - before;
      before = after;
    }
  }
}
