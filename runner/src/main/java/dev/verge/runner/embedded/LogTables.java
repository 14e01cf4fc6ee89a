package dev.verge.runner.embedded;

import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.clock.ClockUse;
import dev.verge.logs.LogOptions;
import dev.verge.logs.LogSurvey;
import dev.verge.logs.Logs;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.Recording;
import dev.verge.logs.survey.SignalFilter;
import dev.verge.logs.values.ColumnHeading;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads a log of any format into a table. */
public final class LogTables {
  private LogTables() {}

  /**
   * The signals that {@code verge signals} lists for some patterns. A pattern for which it lists
   * none is taken for a name, since it lists only the first elements of an array.
   */
  public static ColumnTable read(NamedOptions given, String[] patterns) {
    Path path = Path.of(given.logs.getFirst());
    LogOptions reading = given.reading();
    LogSurvey survey = Logs.survey(path, reading, List.of(patterns));
    ColumnTable table = new ColumnTable();
    Map<Signal, ColumnTable.Column> columns = new LinkedHashMap<>();
    for (LogSurvey.Entry entry : survey.signals()) {
      // The unit stands in the name, where a check of the table will look for it.
      boolean bare = entry.unit() == null || ColumnHeading.of(entry.name()).unit() != null;
      String name = bare ? entry.name() : entry.name() + " [" + entry.unit() + "]";
      Type type = type(entry);
      columns.computeIfAbsent(
          Signal.ofColumn(entry.name(), type), it -> table.addColumn(name, type));
    }
    for (String pattern : patterns) {
      SignalFilter filter = new SignalFilter(List.of(pattern));
      if (survey.signals().stream().noneMatch(it -> filter.test(it.name()))) {
        columns.computeIfAbsent(
            Signal.ofColumn(pattern, Type.REAL), it -> table.addColumn(pattern, Type.REAL));
      }
    }
    ReadRequest request = new ReadRequest(List.copyOf(columns.keySet()), ClockUse.NUMBERS, reading);
    try (Recording recording = Logs.open(path, request)) {
      for (Recording.Batch batch; (batch = recording.next()) != null; ) {
        Log piece = batch.samples();
        long first = table.addRows(piece.times());
        columns.forEach(
            (signal, column) ->
                column.putAll(first, Objects.requireNonNull(piece.columns().get(signal.name()))));
      }
      recording.cutShort().ifPresent(table::addNote);
    }
    return table;
  }

  /** Only a real can be NaN, which is not the same as having no value, or be as large as 2^63. */
  private static Type type(LogSurvey.Entry entry) {
    boolean real = entry.unknown() > 0 || Math.max(-entry.min(), entry.max()) >= 0x1p63;
    return real && entry.type() != Type.TEXT ? Type.REAL : entry.type();
  }
}
