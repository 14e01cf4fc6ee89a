package dev.verge.logs.order;

import dev.verge.lang.text.Spelling;
import dev.verge.logs.ContextClock;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a log's times for signs that bare numbers are not seconds, and that the context reports
 * are on another clock.
 */
public final class TimeSanityCheck {
  /** How many of the first steps are looked at. */
  private static final int STEPS = 1_000;

  // The years 2000 to 2099, as spreadsheets number their days.
  private static final long FIRST_SERIAL = 36_526 * TimeParser.SECOND;
  private static final long LAST_SERIAL = 73_050 * TimeParser.SECOND;

  /** As a step in seconds this is 5 kHz; in days, it is 17 s. */
  private static final long TINY = TimeParser.SECOND / 5_000;

  private final ReadSession reading;
  private final Map<String, Long> previous = new HashMap<>();

  /** The least step between whole numbers that is suspect. */
  private final long suspect;

  private int steps;
  private int suspectSteps;
  private int tinySteps;
  private boolean whole = true;
  private boolean serial = true;
  private boolean round = true;
  private boolean inTenths = true;

  private @Nullable ContextClock context;
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  public TimeSanityCheck(ReadSession reading) {
    this.reading = reading;
    OptionalLong window = reading.request().windowWithUnit();
    suspect =
        window.isEmpty()
            ? 1_000 * TimeParser.SECOND
            : Math.min(10 * TimeParser.SECOND - 1, window.getAsLong()) + 1;
  }

  /** Refuses a log whose unit is in doubt and matters, by the median of its steps so far. */
  public void check(RowBlock rows) {
    TimeParser times = reading.columns().times();
    if (times != null
        && times.isAssumed()
        && (times.unitMatters() || reading.mode() == ReadSession.Mode.SURVEY)
        && steps < STEPS
        && (whole || serial)) {
      try {
        examine(rows, reading.columns().time().map(ColumnHeading::unit).orElse(null));
      } catch (Fault fault) {
        if (times.unitMatters()) {
          throw reading.error(rows.line(0), fault.reason());
        }
        reading.remark(fault.reason());
      }
    }
  }

  /** Takes what the time column's name has in the place of a unit, if anything. */
  private void examine(RowBlock rows, @Nullable String unit) {
    if (unit != null && !TimeColumn.namesOnlyAClock(unit)) {
      throw new Fault(
          "the time column's unit "
              + Fault.quote(unit)
              + " is not known; give it with --time-unit (s, ms, us or ns)");
    }
    for (int row = 0; row < rows.size() && steps < STEPS; row++) {
      long time = rows.time(row);
      Long before = previous.put(reading.key(rows, row), time);
      if (before != null && time != before) {
        steps++;
        suspectSteps += Math.abs(time - before) >= suspect ? 1 : 0;
        tinySteps += Math.abs(time - before) < TINY ? 1 : 0;
      }
      whole &= time % TimeParser.SECOND == 0;
      round &= time % 1_000 == 0;
      double tenths = (double) time * 864_000 / TimeParser.SECOND;
      serial &= time >= FIRST_SERIAL && time <= LAST_SERIAL;
      inTenths &= Math.abs(tenths - Math.rint(tenths)) < 0.01;
    }
    if (whole && 2 * suspectSteps > steps) {
      throw new Fault(
          "the times are whole numbers, mostly "
              + (suspect % TimeParser.SECOND == 0
                  ? Spelling.seconds(suspect) + " or more apart"
                  : "further apart than a window of "
                      + Spelling.seconds(suspect - 1)
                      + " s reaches")
              + ", so they may not be seconds; give their unit with --time-unit (s, ms, us, ns, or"
              + " a duration such as 100ms for frame numbers)");
    }
    if (serial && steps > 0 && ((inTenths && !round) || 2 * tinySteps > steps)) {
      throw new Fault(
          "the times look like a spreadsheet's serial dates, which count days;"
              + " give their unit with --time-unit (d or s)");
    }
  }

  /** Takes rows that have their final times. A stream cannot wait for its end to be refused. */
  public void checkContext(RowBlock rows) {
    boolean first = earliest > latest;
    if (first) {
      context = reading.request().contextClock().apply(reading);
    }
    for (int row = 0; row < (context == null ? Math.min(1, rows.size()) : rows.size()); row++) {
      earliest = Math.min(earliest, rows.time(row));
      latest = Math.max(latest, rows.time(row));
    }
    long unit = reading.columns().numberUnit();
    if (context != null && context.unit().orElse(unit) != unit) {
      throw reading.error(
          "its times are not in the unit in which those of "
              + context.file()
              + " were read; give that file's unit in its header, as in 'time [ms]'");
    }
    if (first && reading.mode() == ReadSession.Mode.LIVE) {
      end();
    }
  }

  /** Refuses a log that is over a year from every context report. */
  void end() {
    if (context != null && earliest <= latest && context.isFarFrom(earliest, latest)) {
      throw reading.error(
          "every report in "
              + context.file()
              + " lies over a year from this log, which starts at "
              + Spelling.seconds(earliest)
              + " s; write the reports' times on the log's clock, and in its unit or with one in"
              + " their header");
    }
  }
}
