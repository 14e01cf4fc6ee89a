package dev.verge.logs.order;

import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Times;
import org.jspecify.annotations.Nullable;

/** Looks at a log's first bare numbers for signs that they are not seconds. */
final class Doubts {
  private static final int STEPS = 100;
  private static final long FAR = 1_000 * Times.SECOND;
  // The years 2000 to 2099, as spreadsheets number their days.
  private static final long FIRST_SERIAL = 36_526 * Times.SECOND;
  private static final long LAST_SERIAL = 73_050 * Times.SECOND;

  private final @Nullable String unit;
  private long previous;
  private int seen;
  private int steps;
  private int farSteps;
  private boolean whole = true;
  private boolean serial = true;
  private boolean round = true;

  /** Takes what the time column's name has in the place of a unit, if anything. */
  Doubts(@Nullable String unit) {
    this.unit = unit;
  }

  /** Throws a {@link Fault} if the unit is in doubt. The first block with two times decides. */
  void examine(Rows rows) {
    if (steps > 0) {
      return;
    }
    if (unit != null && !unit.matches("(?i)utc|unix|epoch|abs(olute)?|rel(ative)?")) {
      throw new Fault(
          "the time column's unit "
              + Fault.quote(unit)
              + " is not known; give it with --time-unit (s, ms, us or ns)");
    }
    for (int row = 0; row < rows.size() && steps < STEPS; row++) {
      long time = rows.time(row);
      if (seen++ > 0 && time != previous) {
        steps++;
        farSteps += Math.abs((double) time - (double) previous) >= FAR ? 1 : 0;
      }
      previous = time;
      whole &= time % Times.SECOND == 0;
      round &= time % 1_000 == 0;
      double tenths = (double) time * 864_000 / Times.SECOND;
      serial &=
          time >= FIRST_SERIAL
              && time <= LAST_SERIAL
              && Math.abs(tenths - Math.rint(tenths)) < 0.01;
    }
    if (whole && 2 * farSteps > steps) {
      throw new Fault(
          "the times are whole numbers a thousand or more apart, so they may not be seconds;"
              + " give their unit with --time-unit (s, ms, us or ns)");
    }
    if (serial && !round && steps > 0) {
      throw new Fault(
          "the times look like a spreadsheet's serial dates, which count days;"
              + " give their unit with --time-unit (d or s)");
    }
  }
}
