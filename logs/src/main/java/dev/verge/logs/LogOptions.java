package dev.verge.logs;

import dev.verge.logs.memory.MemoryTable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a log.
 *
 * @param time the time column, if it does not have one of the usual names
 * @param timeUnit the unit of the numbers in the time column, such as {@code ms} or {@code 100ms}
 * @param period the nanoseconds between samples, for a log with no time column
 * @param key the column whose values split the log into separate runs
 * @param reorder by how many nanoseconds a row may be out of order
 * @param messagePaths folders with {@code .msg} files, for bags that carry no definitions
 * @param databases the DBC files that describe its CAN frames
 * @param encoding the name of a character set, for text that is not UTF-8 and has no byte-order
 *     mark
 * @param dateOrder for dates that do not show it
 * @param sheet the sheet of a workbook
 * @param contextClock when the reports that go with the log were made
 * @param start the first time to check; null for the start of the recording
 * @param end the last time to check; null for its end
 * @param tables tables in memory that stand in for files, by their paths
 */
public record LogOptions(
    @Nullable String time,
    @Nullable String timeUnit,
    OptionalLong period,
    @Nullable String key,
    OptionalLong reorder,
    List<Path> messagePaths,
    List<CanDatabaseFile> databases,
    @Nullable String encoding,
    @Nullable DateOrder dateOrder,
    @Nullable String sheet,
    @Nullable ContextClock contextClock,
    @Nullable TimeBound start,
    @Nullable TimeBound end,
    Map<Path, MemoryTable> tables) {

  /** The most values of the key column, each of which takes a monitor. */
  public static final int MOST_KEYS = 100_000;

  public LogOptions {
    messagePaths = List.copyOf(messagePaths);
    databases = List.copyOf(databases);
    tables = Map.copyOf(tables);
  }

  /** Options that can be changed one at a time. */
  private static final class OptionsDraft {
    @Nullable String time;
    @Nullable String timeUnit;
    OptionalLong period = OptionalLong.empty();
    @Nullable String key;
    OptionalLong reorder = OptionalLong.empty();
    List<Path> messagePaths = List.of();
    List<CanDatabaseFile> databases = List.of();
    @Nullable String encoding;
    @Nullable DateOrder dateOrder;
    @Nullable String sheet;
    @Nullable ContextClock contextClock;
    @Nullable TimeBound start;
    @Nullable TimeBound end;
    Map<Path, MemoryTable> tables = Map.of();

    LogOptions build() {
      return new LogOptions(
          time,
          timeUnit,
          period,
          key,
          reorder,
          messagePaths,
          databases,
          encoding,
          dateOrder,
          sheet,
          contextClock,
          start,
          end,
          tables);
    }
  }

  private LogOptions with(Consumer<OptionsDraft> change) {
    OptionsDraft draft = new OptionsDraft();
    draft.time = time;
    draft.timeUnit = timeUnit;
    draft.period = period;
    draft.key = key;
    draft.reorder = reorder;
    draft.messagePaths = messagePaths;
    draft.databases = databases;
    draft.encoding = encoding;
    draft.dateOrder = dateOrder;
    draft.sheet = sheet;
    draft.contextClock = contextClock;
    draft.start = start;
    draft.end = end;
    draft.tables = tables;
    change.accept(draft);
    return draft.build();
  }

  public static LogOptions defaults() {
    return new OptionsDraft().build();
  }

  public LogOptions withTime(@Nullable String column) {
    return with(draft -> draft.time = column);
  }

  public LogOptions withTimeUnit(@Nullable String unit) {
    return with(draft -> draft.timeUnit = unit);
  }

  public LogOptions withPeriod(long nanos) {
    return withPeriod(OptionalLong.of(nanos));
  }

  public LogOptions withPeriod(OptionalLong nanos) {
    return with(draft -> draft.period = nanos);
  }

  public LogOptions withKey(@Nullable String column) {
    return with(draft -> draft.key = column);
  }

  public LogOptions withReorder(long nanos) {
    return withReorder(OptionalLong.of(nanos));
  }

  public LogOptions withReorder(OptionalLong nanos) {
    return with(draft -> draft.reorder = nanos);
  }

  public LogOptions withMessagePaths(List<Path> folders) {
    return with(draft -> draft.messagePaths = folders);
  }

  public LogOptions withDatabases(List<CanDatabaseFile> files) {
    return with(draft -> draft.databases = files);
  }

  public LogOptions withEncoding(@Nullable Charset charset) {
    return with(draft -> draft.encoding = charset == null ? null : charset.name());
  }

  public LogOptions withDateOrder(@Nullable DateOrder order) {
    return with(draft -> draft.dateOrder = order);
  }

  public LogOptions withSheet(@Nullable String name) {
    return with(draft -> draft.sheet = name);
  }

  /** These options, with tables that are read wherever a log has one of their paths. */
  public LogOptions withTables(Map<Path, MemoryTable> all) {
    return with(draft -> draft.tables = all);
  }

  /** These options, with the encoding, the order of dates and the tables that others give. */
  public LogOptions spelledAs(LogOptions other) {
    return with(
        draft -> {
          draft.encoding = other.encoding;
          draft.dateOrder = other.dateOrder;
          draft.tables = other.tables;
        });
  }

  public LogOptions withContextClock(@Nullable ContextClock clock) {
    return with(draft -> draft.contextClock = clock);
  }

  public LogOptions withExcerpt(@Nullable TimeBound first, @Nullable TimeBound last) {
    return with(
        draft -> {
          draft.start = first;
          draft.end = last;
        });
  }

  /** Why a log with more than {@link #MOST_KEYS} is refused. */
  public static String tooManyKeys() {
    return String.format(
        Locale.ROOT, "the --key column has more than %,d different values", MOST_KEYS);
  }
}
