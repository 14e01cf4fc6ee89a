package dev.verge.logs.formats;

import dev.verge.Context;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.lang.clock.ClockUse;
import dev.verge.logs.ContextClock;
import dev.verge.logs.LogOptions;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.NumberParser;
import dev.verge.logs.values.TimeParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A table of reports about the surroundings, in any order. */
public final class ContextFile {
  private static final List<String> COLUMNS = List.of("location", "tag", "value");

  private ContextFile() {}

  /** Asks for the location, the tag and the value, in that order, as text. */
  public static ReadRequest request(@Nullable String timeUnit) {
    return request(LogOptions.defaults().withTimeUnit(timeUnit));
  }

  private static ReadRequest request(LogOptions options) {
    List<Signal> inputs = COLUMNS.stream().map(name -> Signal.ofColumn(name, Type.TEXT)).toList();
    return new ReadRequest(inputs, ClockUse.NUMBERS, options);
  }

  /** The nanoseconds that 1 stands for in the first of these logs that can be read. */
  public static long unitOf(List<Path> logs, LogOptions options) {
    ReadRequest nothing = new ReadRequest(List.of(), ClockUse.ORDER, options.withKey(null));
    for (Path log : logs) {
      // A named pipe can be read only once.
      if (options.tables().containsKey(log)
          || (Files.isRegularFile(log)
              && LogFormat.of(log).filter(it -> it.compareTo(LogFormat.MCAP) < 0).isPresent())) {
        ReadSession reading = new ReadSession(log.toString(), nothing, ReadSession.Mode.RECORDED);
        try (RowSource source = LogFormat.required(log, options).open(log, reading)) {
          source.next();
          return reading.columns().numberUnit();
        } catch (VergeException e) {
          // It is reported when that log is checked.
        }
      }
    }
    return TimeParser.SECOND;
  }

  /** A unit in the file's header comes first, then the user's, and then the log's. */
  public static ContextClock read(Path file, LogOptions log, long logUnit, Context context) {
    String given = log.timeUnit();
    ReadRequest request = request(LogOptions.defaults().spelledAs(log));
    ReadSession reading = new ReadSession(file.toString(), request, ReadSession.Mode.RECORDED);
    try {
      reading.columns().assumeUnit(given == null ? logUnit : TimeColumn.givenUnit(given));
    } catch (Fault fault) {
      throw reading.error(fault.reason());
    }
    Set<Long> days = new TreeSet<>();
    Map<String, String> tags = new HashMap<>();
    try (RowSource source = LogFormat.required(file, log).open(file, reading)) {
      if (!reading.namesComeLate()) {
        requireColumns(reading);
      }
      for (RowBlock rows; (rows = source.next()) != null; ) {
        for (int row = 0; row < rows.size(); row++) {
          add(rows, row, context, reading);
          requireOneSpelling(rows, row, tags, reading);
          days.add(Math.floorDiv(rows.time(row), TimeParser.DAY));
        }
      }
    }
    if (reading.cutShort().isPresent()) {
      throw new VergeException(reading.cutShort().get());
    }
    boolean borrowed = given == null && reading.columns().hasBareNumbers();
    return new ContextClock(
        file.toString(),
        borrowed ? OptionalLong.of(logUnit) : OptionalLong.empty(),
        List.copyOf(days));
  }

  private static void add(RowBlock rows, int row, Context context, ReadSession reading) {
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
          NumberParser.showsMark(text, ',') ? text.replace(',', '.') : text);
    }
  }

  /** A report of {@code Road} among those of {@code road} would reach no input. */
  private static void requireOneSpelling(
      RowBlock rows, int row, Map<String, String> tags, ReadSession reading) {
    String tag = Objects.requireNonNull(rows.slot(1).text(row));
    String folded =
        ColumnHeading.fold(tag.endsWith(".") ? tag.substring(0, tag.length() - 1) : tag);
    // Short tags, such as T and t, may differ on purpose.
    String first = tag.length() <= 2 ? null : tags.putIfAbsent(folded, tag);
    if (first != null && !first.equals(tag)) {
      throw reading.error(
          rows.line(row),
          "the tag " + Fault.quote(tag) + " is spelt " + Fault.quote(first) + " above");
    }
  }

  private static void requireColumns(ReadSession reading) {
    for (int slot = 0; slot < COLUMNS.size(); slot++) {
      if (reading.columns().feed(slot) == null || reading.columns().times() == null) {
        throw reading.error("a context file needs the columns location, tag, time and value");
      }
    }
  }
}
