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
  /** In {@link #latest}: the value is in {@link #words}, or there has been none. */
  private enum Mark {
    REAL,
    WHOLE,
    NONE
  }

  private final List<Signal> signals;
  private final long[] words;
  private final @Nullable Object[] latest;

  /** The signals are in the order of the rows' columns. */
  LatestValues(List<Signal> signals) {
    this.signals = signals;
    words = new long[signals.size()];
    latest = new Object[words.length];
    Arrays.fill(latest, Mark.NONE);
  }

  /** Makes a row's values the latest. */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  void keep(LiveRows arrivals, int row) {
    for (int input = 0; input < words.length; input++) {
      Log.Column column = arrivals.column(input);
      if (!column.has(row)) {
        continue;
      }
      Object value;
      if (column instanceof Log.Reals it) {
        words[input] = Double.doubleToRawLongBits(it.values()[row]);
        value = Mark.REAL;
      } else if (column instanceof Log.Integers it && it.values()[row] != Log.Integers.UNKNOWN) {
        words[input] = it.values()[row];
        value = Mark.WHOLE;
      } else {
        value = SavedValues.value(column, row);
      }
      // Each store of a reference makes the collector look at the run again.
      if (latest[input] != value) {
        latest[input] = value;
      }
    }
  }

  int prefetch() {
    return words.length + latest.length;
  }

  /** The latest value of each of those that has had one, except events and sets of objects. */
  Map<String, @Nullable Object> of(Set<String> names) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (int input = 0; input < words.length; input++) {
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
    if (latest[input] == Mark.REAL) {
      return Double.longBitsToDouble(words[input]);
    }
    return latest[input] == Mark.WHOLE ? (Object) words[input] : latest[input];
  }

  void save(DataOutput out) throws IOException {
    for (int input = 0; input < words.length; input++) {
      out.writeBoolean(latest[input] != Mark.NONE);
      if (latest[input] != Mark.NONE) {
        SavedValues.writeValue(out, value(input));
      }
    }
  }

  void load(DataInput in) throws IOException {
    for (int input = 0; input < words.length; input++) {
      latest[input] = in.readBoolean() ? SavedValues.readValue(in) : Mark.NONE;
    }
  }
}
