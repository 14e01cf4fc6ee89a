package dev.verge.logs.order;

import dev.verge.VergeException;
import dev.verge.lang.text.Spelling;
import dev.verge.logs.LogOptions;
import dev.verge.logs.SavedValues;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finishes one log's rows: numbers them if they have no times, counts days for clock times, refuses
 * a time that goes back, and converts units.
 */
public final class RowFinisher implements RowSource {
  private final RowSource source;
  private final ReadSession reading;
  private final boolean byKey;
  private final long tolerance;

  private final Map<String, Run> runs = new HashMap<>();
  private final TimeSanityCheck doubts;
  // An error waits until the rows before it have been handed over.
  private @Nullable VergeException error;

  private static final class Run {
    long count;
    long earliest = Long.MAX_VALUE;
    long latest = Long.MIN_VALUE;
    long midnight;

    /** Widens the run to these times, unless its length would then overflow. */
    boolean cover(long from, long to) {
      long start = Math.min(earliest, from);
      long end = Math.max(latest, to);
      if (end - start < 0) {
        return false;
      }
      earliest = start;
      latest = end;
      return true;
    }
  }

  /** If {@code byKey}, each key's rows must be in order; otherwise all rows must be. */
  public RowFinisher(RowSource source, ReadSession reading, boolean byKey) {
    this.source = source;
    this.reading = reading;
    this.byKey = byKey;
    doubts = new TimeSanityCheck(reading);
    tolerance = reading.options().reorder().orElse(0);
  }

  @Override
  public @Nullable RowBlock next() {
    if (error != null) {
      throw error;
    }
    RowBlock rows = source.next();
    if (rows == null && reading.mode() == ReadSession.Mode.RECORDED) {
      doubts.end();
    }
    if (rows != null && reading.options().key() != null) {
      rows.removeVacant();
    }
    if (rows == null || rows.size() == 0) {
      return rows;
    }
    doubts.check(rows);
    if (!isPlainlyInOrder(rows)) {
      eachRow(rows, -1, null);
    }
    doubts.checkContext(rows);
    for (int slot = 0; slot < reading.slots(); slot++) {
      ColumnMatcher.Feed feed = reading.columns().feed(slot);
      if (feed != null && (feed.isTime() || feed.conversion() != null)) {
        eachRow(rows, slot, feed);
      }
    }
    return rows;
  }

  private boolean isPlainlyInOrder(RowBlock rows) {
    if (reading.options().key() != null
        || reading.columns().times() == null
        || reading.timeStyle() == TimeStyle.CLOCK) {
      return false;
    }
    Run run = run("");
    return rows.time(0) >= run.latest
        && rows.rises(0)
        && run.cover(rows.time(0), rows.time(rows.size() - 1));
  }

  /** Fills a slot in each row, or with no feed places each row in time. */
  private void eachRow(RowBlock rows, int slot, ColumnMatcher.@Nullable Feed feed) {
    int row = 0;
    try {
      for (; row < rows.size(); row++) {
        if (feed == null) {
          place(rows, row);
        } else {
          feed.finish(rows, row, slot);
        }
      }
    } catch (Fault fault) {
      Fault named = feed == null ? fault : reading.columns().inSlot(slot, fault);
      error = reading.error(rows.line(row), named.reason());
      rows.truncate(row);
    }
  }

  private void place(RowBlock rows, int row) {
    String key = reading.key(rows, row);
    if (key.isEmpty() && reading.options().key() != null) {
      throw new Fault("the row has no value in the key column '" + reading.options().key() + "'");
    }
    boolean numbered = reading.columns().times() == null;
    Run run = run(byKey || numbered ? key : "");
    long time = rows.time(row);
    if (numbered) {
      long period = reading.options().period().orElse(TimeParser.SECOND);
      time = run.count * period;
      if (Math.multiplyHigh(run.count++, period) != 0 || time < 0) {
        throw new Fault("with this period, the log is longer than 292 years");
      }
    } else if (reading.timeStyle() == TimeStyle.CLOCK) {
      time = onDay(time, run);
    }
    if (time < run.latest && isTooLate(run.latest - time)) {
      throw new Fault(goesBack(run.latest - time));
    }
    if (!run.cover(time, time)) {
      throw new Fault("this time is more than 292 years from that of an earlier row");
    }
    rows.setTime(row, time);
  }

  private long onDay(long clock, Run run) {
    long time = clock + run.midnight;
    if (run.latest != Long.MIN_VALUE && run.latest - time > TimeParser.DAY / 2) {
      run.midnight += TimeParser.DAY;
      return time + TimeParser.DAY;
    }
    // A row from just before midnight may come after the first one of the new day.
    long late = run.latest - (time - TimeParser.DAY);
    long allowed = reading.mode() == ReadSession.Mode.LIVE ? TimeParser.DAY / 24 : tolerance;
    return run.midnight > 0 && late > 0 && late <= Math.min(allowed, TimeParser.DAY / 2)
        ? time - TimeParser.DAY
        : time;
  }

  /** The distance is negative if it has overflowed. */
  private boolean isTooLate(long distance) {
    return reading.mode() == ReadSession.Mode.RECORDED
        && !reading.isUnsorted()
        && (distance < 0 || distance > tolerance);
  }

  private String goesBack(long distance) {
    String advice =
        reading.options().reorder().isPresent()
            ? "that is more than --reorder allows"
            : "to sort rows that are out of order, give --reorder with the longest delay";
    String keys =
        reading.options().key() == null
            ? "; if the log holds several runs, give --key"
            : byKey ? "" : "; logs that are merged must each be in order of time across all keys";
    return "the time goes back"
        + (distance < 0 ? "" : " by " + Spelling.seconds(distance) + " s")
        + "; "
        + advice
        + keys;
  }

  private Run run(String key) {
    Run run = runs.get(key);
    if (run == null) {
      if (runs.size() == LogOptions.MOST_KEYS) {
        throw new Fault(LogOptions.tooManyKeys());
      }
      run = new Run();
      runs.put(key, run);
    }
    return run;
  }

  /** Writes how far each key's rows have come. */
  public void save(DataOutput out) throws IOException {
    out.writeInt(runs.size());
    for (Map.Entry<String, Run> entry : runs.entrySet()) {
      Run run = entry.getValue();
      SavedValues.writeText(out, entry.getKey());
      out.writeLong(run.count);
      out.writeLong(run.earliest);
      out.writeLong(run.latest);
      out.writeLong(run.midnight);
    }
  }

  public void load(DataInput in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      Run run = run(SavedValues.readText(in));
      run.count = in.readLong();
      run.earliest = in.readLong();
      run.latest = in.readLong();
      run.midnight = in.readLong();
    }
  }
}
