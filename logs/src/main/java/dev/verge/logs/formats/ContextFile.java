package dev.verge.logs.formats;

import dev.verge.Context;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.clock.ClockUse;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Request;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Numbers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A table of reports about the surroundings, in any order. */
public final class ContextFile {
  private static final List<String> COLUMNS = List.of("location", "tag", "value");

  private ContextFile() {}

  /** Asks for the location, the tag and the value, in that order, as text. */
  public static Request request(@Nullable String timeUnit) {
    List<Signal> inputs = new ArrayList<>();
    for (String name : COLUMNS) {
      inputs.add(
          new Signal(name, Type.TEXT, true, new Signal.Column(name), null, OptionalLong.empty()));
    }
    return new Request(inputs, ClockUse.NUMBERS, LogOptions.defaults().withTimeUnit(timeUnit));
  }

  public static Context read(Path file, @Nullable String timeUnit) {
    Reading reading = new Reading(file.toString(), request(timeUnit), Reading.Mode.RECORDED);
    Context context = new Context();
    try (RowSource source = Format.required(file).open(file, reading)) {
      if (!reading.namesComeLate()) {
        requireColumns(reading);
      }
      for (Rows rows; (rows = source.next()) != null; ) {
        for (int row = 0; row < rows.size(); row++) {
          add(rows, row, context, reading);
        }
      }
    }
    if (reading.cutShort().isPresent()) {
      throw new VergeException(reading.cutShort().get());
    }
    return context;
  }

  private static void add(Rows rows, int row, Context context, Reading reading) {
    String location = Objects.requireNonNullElse(rows.slot(0).text(row), "");
    String tag = rows.slot(1).text(row);
    String value = rows.slot(2).text(row);
    if (tag == null || reading.columns().times() == null) {
      throw reading.error(rows.line(row), "a report needs a tag and a time");
    }
    if (rows.slot(2).has(row)) {
      String text = value == null ? "NaN" : value;
      context.add(
          location,
          tag,
          rows.time(row),
          Numbers.showsMark(text, ',') ? text.replace(',', '.') : text);
    }
  }

  private static void requireColumns(Reading reading) {
    for (int slot = 0; slot < COLUMNS.size(); slot++) {
      if (reading.columns().feed(slot) == null || reading.columns().times() == null) {
        throw reading.error("a context file needs the columns location, tag, time and value");
      }
    }
  }
}
