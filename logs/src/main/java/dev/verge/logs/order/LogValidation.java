package dev.verge.logs.order;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logs.ColumnBinding;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.SetSlots;
import dev.verge.logs.values.Units;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks that logs, taken together, have what is asked of them. */
public final class LogValidation {
  private LogValidation() {}

  /** Requires a column for each input in some log, and the key column in all. */
  public static void requireColumns(List<ReadSession> logs) {
    ReadSession first = logs.getFirst();
    List<Signal> inputs = first.signals();
    for (int slot = 0; slot < first.slots(); slot++) {
      int wanted = slot;
      List<ReadSession> lacking =
          logs.stream().filter(log -> log.columns().feed(wanted) == null).toList();
      boolean isKey = slot == inputs.size();
      if (isKey ? !lacking.isEmpty() : lacking.size() == logs.size()) {
        String name = first.columns().wanted().get(slot);
        String user = isKey ? "--key" : "the input '" + inputs.get(slot).name() + "'";
        List<String> names =
            lacking.stream().flatMap(log -> log.columns().names().stream()).toList();
        boolean event = first.type(slot) == Type.EVENT && lacking.getFirst().namesComeLate();
        String advice = event ? " (an event must be in some object, if only as false)" : "";
        throw first
            .request()
            .names()
            .misspelling(name, names(lacking), names)
            .orElseGet(
                () ->
                    new VergeException(
                        names(lacking)
                            + ": "
                            + ColumnMatcher.noColumn(name, user + advice, names)));
      }
    }
    for (ReadSession log : logs) {
      log.sets().forEach(SetSlots::requireFields);
    }
  }

  /** Requires that the logs which feed one input give it in one unit. */
  static void requireOneUnit(List<ReadSession> logs) {
    Map<String, ColumnBinding> seen = new HashMap<>();
    for (ColumnBinding binding : bindings(logs)) {
      String unit = binding.convertedTo() == null ? binding.unit() : null;
      ColumnBinding other = unit == null ? null : seen.putIfAbsent(binding.input(), binding);
      String otherUnit = other == null ? null : other.unit();
      if (other != null && unit != null && otherUnit != null && !Units.areSame(unit, otherUnit)) {
        throw new VergeException(
            other.log()
                + " has '"
                + binding.input()
                + "' in "
                + otherUnit
                + " and "
                + binding.log()
                + " has it in "
                + unit
                + "; give the input a unit, and both are converted");
      }
    }
  }

  /** Requires that times can be compared: numbers and dates can, as seconds since 1970. */
  static void requireOneClock(List<ReadSession> logs) {
    ReadSession first = logs.getFirst();
    for (ReadSession log : logs) {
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

  /**
   * Whether a recording can be checked with no message on the topics in use. It can if it has
   * others and an event is asked for, since "no emergency stop came" is an answer.
   */
  public static boolean tellsBySilence(ReadSession log) {
    return log.options().key() == null
        && log.extent().messages() > 0
        && log.request().inputs().stream().anyMatch(input -> input.type() == Type.EVENT);
  }

  public static VergeException noSamples(ReadSession log) {
    String where = log.isUnsorted() ? " on the topics in use" : "";
    return log.error(
        "it has no samples" + where + log.cutShort().map(cut -> "; " + cut).orElse(""));
  }

  static List<ColumnBinding> bindings(List<ReadSession> logs) {
    return logs.stream().flatMap(log -> SetSlots.bindings(log).stream()).toList();
  }

  private static String clock(ReadSession log) {
    return switch (log.timeStyle()) {
      case INDEX -> "no times";
      case CLOCK -> "times of day";
      case SECONDS, DATE -> "seconds or dates";
    };
  }

  private static String names(List<ReadSession> logs) {
    return logs.stream().map(ReadSession::name).collect(Collectors.joining(", "));
  }
}
