package dev.verge.cli.watch;

import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.logs.Arrivals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets a monitor's inputs from rows, and remembers where each one's latest value is. */
final class Feeder {
  private final Input[] inputs;
  private final Log.@Nullable Column[] latest;
  private final int[] latestRow;

  /** The signals are in the order of the rows' columns. */
  Feeder(Monitor monitor, List<Signal> signals) {
    inputs = signals.stream().map(signal -> monitor.input(signal.name())).toArray(Input[]::new);
    latest = new Log.Column[inputs.length];
    latestRow = new int[inputs.length];
  }

  void feed(Arrivals arrivals, int row) {
    for (int input = 0; input < inputs.length; input++) {
      Log.Column column = arrivals.column(input);
      if (column.has(row)) {
        inputs[input].set(column, row);
        latest[input] = column;
        latestRow[input] = row;
      }
    }
  }

  /** The latest value of each input that has had one, except events, which do not last. */
  Map<String, @Nullable Object> values() {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (int input = 0; input < inputs.length; input++) {
      Signal signal = inputs[input].signal();
      Log.Column column = latest[input];
      if (column != null && signal.type() != Type.EVENT) {
        values.put(signal.name(), value(column, latestRow[input]));
      }
    }
    return values;
  }

  private static @Nullable Object value(Log.Column column, int row) {
    return switch (column) {
      case Log.Reals reals -> reals.values()[row];
      case Log.Integers it -> it.values()[row] == Log.Integers.UNKNOWN ? null : it.values()[row];
      case Log.Rationals fractions -> fractions.values()[row];
      case Log.Texts texts -> texts.values()[row];
    };
  }
}
