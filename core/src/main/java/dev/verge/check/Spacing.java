package dev.verge.check;

import dev.verge.VergeException;
import dev.verge.logic.Printer;
import dev.verge.signal.Inputs;
import java.util.Arrays;

/** How far apart the samples of a chunk are, counting from the sample before it. */
final class Spacing {
  /**
   * Multiples of a step. Comparing times with them is a vector loop; comparing neighbours is not.
   */
  private long[] multiples = {};

  private long period;
  private long widest;

  /** The distance between all samples, or 0 if it varies. */
  long period() {
    return period;
  }

  long widest() {
    return widest;
  }

  /** Measures rows that follow the samples taken so far, and refuses a time that goes back. */
  void measure(long[] times, int from, int rows, Inputs taken) {
    int last = from + rows - 1;
    long first = taken.samples() == 0 ? times[from] : taken.firstTime();
    if (times[last] > first && times[last] - first < 0) {
      throw new VergeException(
          "a run can last 292 years at most, but this one starts at time "
              + Printer.seconds(first));
    }
    long step =
        taken.samples() == 0
            ? times[Math.min(from + 1, last)] - times[from]
            : times[from] - taken.now();
    boolean even =
        step >= 0
            && times[last] - times[from] == step * (rows - 1)
            && isEven(times, from, rows, step);
    period = even ? step : 0;
    widest = step;
    if (!even) {
      measureUneven(times, from, last, taken);
    }
  }

  private void measureUneven(long[] times, int from, int last, Inputs taken) {
    long before = taken.samples() == 0 ? times[from] : taken.now();
    long most = 0;
    for (int row = from; row <= last; row++) {
      if (times[row] < before) {
        long sample = taken.samples() + row - from + 1;
        throw new VergeException(
            "time goes back at sample " + sample + ", to " + Printer.seconds(times[row]));
      }
      most = Math.max(most, times[row] - before);
      before = times[row];
    }
    widest = most;
  }

  private boolean isEven(long[] times, int from, int rows, long step) {
    if (multiples.length <= rows || multiples[1] != step) {
      multiples = new long[rows + 1];
      Arrays.setAll(multiples, row -> row * step);
    }
    long[] expected = multiples;
    long first = times[from];
    long differs = 0;
    for (int row = 0; row < rows; row++) {
      differs |= (times[from + row] - expected[row]) ^ first;
    }
    return differs == 0;
  }
}
