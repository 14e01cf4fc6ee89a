package dev.verge.logs.order;

import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Heading;
import dev.verge.logs.values.Times;
import org.jspecify.annotations.Nullable;

/** Looks at a log's first bare numbers for signs that they are not seconds. */
public final class Doubts {
  private static final int STEPS = 100;
  private static final long FAR = 1_000 * Times.SECOND;
  // The years 2000 to 2099, as spreadsheets number their days.
  private static final long FIRST_SERIAL = 36_526 * Times.SECOND;
  private static final long LAST_SERIAL = 73_050 * Times.SECOND;

  private final Reading reading;
  private long previous;
  private int seen;
  private int steps;
  private int farSteps;
  private boolean whole = true;
  private boolean serial = true;
  private boolean round = true;

  public Doubts(Reading reading) {
    this.reading = reading;
  }

  /** Refuses a log whose unit is in doubt and matters. The first block with two times decides. */
  public void check(Rows rows) {
    Times times = reading.columns().times();
    if (times == null
        || !times.isAssumed()
        || !(times.unitMatters() || reading.mode() == Reading.Mode.SURVEY)) {
      return;
    }
    try {
      examine(rows, reading.columns().time().map(Heading::unit).orElse(null));
    } catch (Fault fault) {
      if (times.unitMatters()) {
        throw reading.error(rows.line(0), fault.reason());
      }
      reading.remark(fault.reason());
    }
  }

  /** Takes what the time column's name has in the place of a unit, if anything. */
  private void examine(Rows rows, @Nullable String unit) {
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
