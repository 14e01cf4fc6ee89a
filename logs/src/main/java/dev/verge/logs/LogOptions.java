package dev.verge.logs;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a log.
 *
 * @param time the time column, if it does not have one of the usual names
 * @param timeUnit the unit of the numbers in the time column, such as {@code ms}
 * @param period the nanoseconds between samples, for a log with no time column
 * @param key the column whose values split the log into separate runs
 * @param reorder by how many nanoseconds a row may be out of order
 * @param messagePaths folders with {@code .msg} files, for bags that carry no definitions
 */
public record LogOptions(
    @Nullable String time,
    @Nullable String timeUnit,
    OptionalLong period,
    @Nullable String key,
    OptionalLong reorder,
    List<Path> messagePaths) {
  /** The most values of the key column, each of which takes a monitor. */
  public static final int MOST_KEYS = 100_000;

  public LogOptions {
    messagePaths = List.copyOf(messagePaths);
  }

  public static LogOptions defaults() {
    return new LogOptions(null, null, OptionalLong.empty(), null, OptionalLong.empty(), List.of());
  }

  public LogOptions withTime(@Nullable String column) {
    return new LogOptions(column, timeUnit, period, key, reorder, messagePaths);
  }

  public LogOptions withTimeUnit(@Nullable String unit) {
    return new LogOptions(time, unit, period, key, reorder, messagePaths);
  }

  public LogOptions withPeriod(long nanos) {
    return new LogOptions(time, timeUnit, OptionalLong.of(nanos), key, reorder, messagePaths);
  }

  public LogOptions withKey(@Nullable String column) {
    return new LogOptions(time, timeUnit, period, column, reorder, messagePaths);
  }

  public LogOptions withReorder(long nanos) {
    return new LogOptions(time, timeUnit, period, key, OptionalLong.of(nanos), messagePaths);
  }

  public LogOptions withMessagePaths(List<Path> folders) {
    return new LogOptions(time, timeUnit, period, key, reorder, folders);
  }

  /** Why a log with more than {@link #MOST_KEYS} is refused. */
  public static String tooManyKeys() {
    return String.format(
        Locale.ROOT, "the --key column has more than %,d different values", MOST_KEYS);
  }
}
