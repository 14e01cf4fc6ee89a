package dev.verge.runner.watch;

import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.logs.LiveRows;
import dev.verge.logs.SavedValues;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The latest value of each input of a run, without its block of rows. */
final class LatestValues {
  /** In {@link #latest}: the value is in {@link #reals}, or there has been none. */
  private enum Mark {
    REAL,
    NONE
  }

  private final List<Signal> signals;
  private final double[] reals;
  private final @Nullable Object[] latest;

  /** The signals are in the order of the rows' columns. */
  LatestValues(List<Signal> signals) {
    this.signals = signals;
    reals = new double[signals.size()];
    latest = new Object[reals.length];
    Arrays.fill(latest, Mark.NONE);
  }

  /** Makes a row's values the latest. */
  void keep(LiveRows arrivals, int row) {
    for (int input = 0; input < reals.length; input++) {
      Log.Column column = arrivals.column(input);
      if (column instanceof Log.Reals numbers) {
        if (numbers.has(row)) {
          reals[input] = numbers.values()[row];
          if (latest[input] != Mark.REAL) {
            latest[input] = Mark.REAL;
          }
        }
      } else if (column.has(row)) {
        latest[input] = SavedValues.value(column, row);
      }
    }
  }

  /** The latest value of each of those that has had one, except events and sets of objects. */
  Map<String, @Nullable Object> of(Set<String> names) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (int input = 0; input < reals.length; input++) {
      Signal signal = signals.get(input);
      if (latest[input] != Mark.NONE
          && signal.type() != Type.EVENT
          && !(signal.source() instanceof Signal.ObjectSet)
          && names.contains(signal.name())) {
        values.put(signal.name(), value(input));
      }
    }
    return values;
  }

  private @Nullable Object value(int input) {
    return latest[input] == Mark.REAL ? (Object) reals[input] : latest[input];
  }

  void save(DataOutput out) throws IOException {
    for (int input = 0; input < reals.length; input++) {
      out.writeBoolean(latest[input] != Mark.NONE);
      if (latest[input] != Mark.NONE) {
        SavedValues.writeValue(out, value(input));
      }
    }
  }

  void load(DataInput in) throws IOException {
    for (int input = 0; input < reals.length; input++) {
      latest[input] = in.readBoolean() ? SavedValues.readValue(in) : Mark.NONE;
    }
  }
}
