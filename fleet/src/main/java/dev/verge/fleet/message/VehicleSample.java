package dev.verge.fleet.message;

import dev.verge.Frame;
import dev.verge.Log;
import dev.verge.Rational;
import dev.verge.logs.LiveRows;
import dev.verge.logs.SavedValues;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of one vehicle. */
public final class VehicleSample implements FleetMessage, LiveRows {
  private static final Log.Column NOTHING = new Log.Reals(new double[1], new boolean[1]);

  private final String key;
  private final Log.Column[] columns;
  private final long arrival;
  private final boolean stamped;
  private long time;
  private boolean tied;

  private VehicleSample(
      String key, long time, long arrival, boolean stamped, Log.Column[] columns) {
    this.key = key;
    this.time = time;
    this.arrival = arrival;
    this.stamped = stamped;
    this.columns = columns;
  }

  /** Writes a row as the {@link FleetMessage} that it will be read as. */
  static void write(
      LiveRows rows, int row, int inputs, long arrival, boolean stamped, DataOutput out)
      throws IOException {
    out.writeByte(SAMPLE);
    out.writeLong(rows.time(row));
    out.writeLong(arrival);
    out.writeBoolean(stamped);
    out.writeInt(inputs);
    for (int input = 0; input < inputs; input++) {
      Log.Column column = rows.column(input);
      out.writeBoolean(column.has(row));
      if (column.has(row)) {
        SavedValues.writeValue(out, SavedValues.value(column, row));
      }
    }
  }

  @Override
  public void write(DataOutput out) throws IOException {
    write(this, 0, columns.length, arrival, stamped, out);
  }

  static VehicleSample read(String key, DataInput in) throws IOException {
    VehicleSample sample =
        new VehicleSample(
            key, in.readLong(), in.readLong(), in.readBoolean(), new Log.Column[in.readInt()]);
    for (int input = 0; input < sample.columns.length; input++) {
      sample.columns[input] = in.readBoolean() ? column(SavedValues.readValue(in)) : NOTHING;
    }
    return sample;
  }

  /** A value as a column of one row. An input of any type takes null text as unknown. */
  private static Log.Column column(@Nullable Object value) {
    return switch (value) {
      case null -> new Log.Texts(new @Nullable String[1], null);
      case Double real -> new Log.Reals(new double[] {real}, null);
      case Long whole -> new Log.Integers(new long[] {whole}, null);
      case Rational fraction -> new Log.Rationals(new Rational[] {fraction}, null);
      case Frame frame -> new Log.Frames(new Frame[] {frame}, null);
      default -> new Log.Texts(new String[] {value.toString()}, null);
    };
  }

  /** When it came, in nanoseconds of the fleet's clock. */
  public long arrival() {
    return arrival;
  }

  /** Takes in another sample of the same instant, unless they differ in a value that both have. */
  public boolean absorb(VehicleSample other) {
    for (int input = 0; input < columns.length; input++) {
      Log.Column mine = columns[input];
      Log.Column theirs = other.columns[input];
      if (mine.has(0)
          && theirs.has(0)
          && !Objects.equals(SavedValues.value(mine, 0), SavedValues.value(theirs, 0))) {
        return false;
      }
    }
    for (int input = 0; input < columns.length; input++) {
      columns[input] = columns[input].has(0) ? columns[input] : other.columns[input];
    }
    return true;
  }

  /** Says that another sample of this instant follows. */
  public void tie() {
    tied = true;
  }

  /** A record's timestamp counts whole milliseconds, so two in one are not out of order. */
  public void follow(long previous) {
    if (stamped && time <= previous && time > previous - 1_000_000) {
      time = previous + 1;
    }
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public long time(int row) {
    return time;
  }

  @Override
  public String key(int row) {
    return key;
  }

  @Override
  public boolean tied(int row) {
    return tied;
  }

  @Override
  public Log.Column column(int input) {
    return columns[input];
  }
}
