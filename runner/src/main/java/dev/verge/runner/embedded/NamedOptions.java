package dev.verge.runner.embedded;

import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.VergeException;
import dev.verge.logs.CanDatabaseFile;
import dev.verge.logs.DateOrder;
import dev.verge.logs.LogOptions;
import dev.verge.logs.TimeBound;
import dev.verge.logs.memory.MemoryColumn;
import dev.verge.logs.memory.MemoryTable;
import dev.verge.runner.evidence.HashedFile;
import dev.verge.runner.report.PassPolicy;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Options under the names that {@code verge check} gives them, and the logs that they are for. */
public final class NamedOptions {
  final List<String> logs = new ArrayList<>();

  /** For the record of what was judged. */
  final List<String> typed = new ArrayList<>();

  final Map<String, String> constants = new LinkedHashMap<>();
  private final Map<Path, MemoryTable> tables = new LinkedHashMap<>();
  private LogOptions reading = LogOptions.defaults();
  private Sampling sampling = Sampling.defaults();
  @Nullable Path context;
  boolean merge;
  boolean requireTested;
  private boolean allowOpen;
  private long minDuration;

  /** Takes names and values in turn, as in {@code time_unit, ms, set, limit=3, log, a.csv}. */
  public NamedOptions(String[] words) {
    for (int at = 0; at < words.length; at += 2) {
      try {
        take(words[at], words[at + 1]);
        if (!words[at].equals("log")) {
          typed.add("--" + words[at].replace('_', '-') + " " + words[at + 1]);
        }
      } catch (IllegalArgumentException e) {
        throw new VergeException(words[at] + " cannot be '" + words[at + 1] + "'", e);
      }
    }
    if (sampling.interval() == Sampling.Interval.WILSON && sampling.runs().isEmpty()) {
      throw new VergeException("the interval wilson is for a fixed size: give the number of runs");
    }
  }

  /**
   * A table whose columns have consecutive numbers from the first. One function then serves all
   * tables, which saves the caller from making a callback for each.
   */
  public static MemoryTable table(
      String[] names, int rows, int index, LongFunction<MemoryColumn> columns, long first) {
    return MemoryTable.of(names, rows, index, position -> columns.apply(first + position));
  }

  /** Has a table stand in for the log, or the context, of that name. */
  public void addTable(String name, MemoryTable table) {
    tables.put(Path.of(name), table);
  }

  private void take(String name, String value) {
    switch (name) {
      case "log" -> logs.add(value);
      case "set" -> {
        int sign = value.indexOf('=');
        constants.put(value.substring(0, sign), value.substring(sign + 1));
      }
      case "context" -> context = Path.of(value);
      case "merge" -> merge = truth(value);
      case "require_tested" -> requireTested = truth(value);
      case "allow_open" -> allowOpen = truth(value);
      case "min_duration" -> minDuration = TimeBound.duration(value);
      case "seed" -> sampling = sampling.withSeed(Long.parseLong(value));
      case "confidence" -> sampling = sampling.withConfidence(Double.parseDouble(value));
      case "runs" -> sampling = sampling.withRuns(Integer.parseInt(value));
      case "exact" -> sampling = sampling.withExact(truth(value));
      case "interval" -> sampling = sampling.withInterval(Sampling.Interval.valueOf(label(value)));
      default -> reading = reading(name, value);
    }
  }

  private LogOptions reading(String name, String value) {
    return switch (name) {
      case "time" -> reading.withTime(value);
      case "time_unit" -> reading.withTimeUnit(value);
      case "period" -> reading.withPeriod(TimeBound.duration(value));
      case "reorder" -> reading.withReorder(TimeBound.duration(value));
      case "key" -> reading.withKey(value);
      case "start" -> reading.withExcerpt(TimeBound.parse(value), reading.end());
      case "end" -> reading.withExcerpt(reading.start(), TimeBound.parse(value));
      case "encoding" -> reading.withEncoding(Charset.forName(value));
      case "date_order" -> reading.withDateOrder(DateOrder.valueOf(label(value)));
      case "sheet" -> reading.withSheet(value);
      case "msg_path" -> reading.withMessagePaths(plus(reading.messagePaths(), Path.of(value)));
      case "dbc" -> reading.withDatabases(plus(reading.databases(), CanDatabaseFile.parse(value)));
      default -> throw new VergeException("there is no option '" + name + "'");
    };
  }

  private static boolean truth(String value) {
    return switch (value) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException(value);
    };
  }

  private static String label(String value) {
    return value.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  private static <T> List<T> plus(List<T> some, T another) {
    return Stream.concat(some.stream(), Stream.of(another)).toList();
  }

  LogOptions reading() {
    return reading.withTables(tables);
  }

  /** The files that the options name. */
  List<HashedFile> files() {
    List<HashedFile> files = new ArrayList<>();
    if (context != null) {
      files.addAll(HashedFile.read("context", context));
    }
    reading.databases().forEach(it -> files.addAll(HashedFile.read("dbc", it.file())));
    reading.messagePaths().forEach(it -> files.addAll(HashedFile.read("msg-path", it)));
    return files;
  }

  /** Options whose context is still empty. */
  Options options() {
    return Options.defaults().withSampling(sampling);
  }

  PassPolicy policy() {
    return new PassPolicy(allowOpen, minDuration);
  }
}
