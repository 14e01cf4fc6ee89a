package dev.verge.logs.order;

import dev.verge.Signal;
import dev.verge.VergeException;
import dev.verge.logs.Binding;
import dev.verge.logs.rows.Columns;
import dev.verge.logs.rows.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Checks that logs, taken together, have what is asked of them. */
public final class Coverage {
  private Coverage() {}

  /** Requires a column for each input in some log, and the key column in all. */
  public static void requireColumns(List<Reading> logs) {
    Reading first = logs.getFirst();
    List<Signal> inputs = first.request().inputs();
    for (int slot = 0; slot < first.slots(); slot++) {
      List<Reading> lacking = new ArrayList<>();
      for (Reading log : logs) {
        if (log.columns().feed(slot) == null) {
          lacking.add(log);
        }
      }
      boolean isKey = slot == inputs.size();
      if (isKey ? !lacking.isEmpty() : lacking.size() == logs.size()) {
        String name = first.columns().wanted().get(slot);
        String user = isKey ? "--key" : "the input '" + inputs.get(slot).name() + "'";
        List<String> names =
            lacking.stream().flatMap(log -> log.columns().names().stream()).toList();
        throw new VergeException(names(lacking) + ": " + Columns.noColumn(name, user, names));
      }
    }
  }

  /** Requires that times can be compared: numbers and dates can, as seconds since 1970. */
  static void requireOneClock(List<Reading> logs) {
    Reading first = logs.getFirst();
    for (Reading log : logs) {
      if (!clock(log).equals(clock(first))) {
        throw new VergeException(
            first.name()
                + " has "
                + clock(first)
                + " and "
                + log.name()
                + " has "
                + clock(log)
                + ", so they cannot be merged");
      }
    }
  }

  static VergeException noSamples(Reading log) {
    return log.error("it has no samples" + log.cutShort().map(cut -> "; " + cut).orElse(""));
  }

  static List<Binding> bindings(List<Reading> logs) {
    List<Binding> bindings = new ArrayList<>();
    for (Reading log : logs) {
      bindings.addAll(log.columns().bindings());
    }
    return bindings;
  }

  private static String clock(Reading log) {
    return switch (log.timeStyle()) {
      case INDEX -> "no times";
      case CLOCK -> "times of day";
      case SECONDS, DATE -> "seconds or dates";
    };
  }

  private static String names(List<Reading> logs) {
    return logs.stream().map(Reading::name).collect(Collectors.joining(", "));
  }
}
