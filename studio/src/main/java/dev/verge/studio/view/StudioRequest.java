package dev.verge.studio.view;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.verge.Options;
import dev.verge.logs.CanDatabaseFile;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What the studio's page asks, with the specification, files and settings that it is about. */
public final class StudioRequest {
  /** The options of {@code check} that a page may give. None of them names a file. */
  private static final List<String> OPTIONS =
      List.of(
          "time",
          "time-unit",
          "period",
          "reorder",
          "key",
          "encoding",
          "date-order",
          "sheet",
          "start",
          "end",
          "only",
          "skip",
          "min-duration",
          "allow-open",
          "require-tested",
          "seed",
          "confidence",
          "runs",
          "interval",
          "no-exact");

  private final Map<String, String> fields;
  private final Function<List<String>, CheckSettings> parser;

  /**
   * @param fields those of files have a line for each: {@code log}, {@code context} and {@code dbc}
   *     with paths, the same with {@code -name} added, and {@code dbc-bus}
   * @param parser reads words such as {@code --period=10ms}
   */
  public StudioRequest(Map<String, String> fields, Function<List<String>, CheckSettings> parser) {
    this.fields = fields;
    this.parser = parser;
  }

  String text(String name) {
    return fields.getOrDefault(name, "");
  }

  private List<Path> paths(String name) {
    return text(name).lines().map(Path::of).toList();
  }

  private String line(String name, int index) {
    return text(name).lines().skip(index).findFirst().orElse("").strip();
  }

  /** The files that are joined by time into the log; none if there is no log yet. */
  List<Path> logs() {
    return paths("log");
  }

  /** A number of seconds, as nanoseconds. */
  long nanos(String name) {
    return new BigDecimal(text(name), MathContext.DECIMAL128)
        .scaleByPowerOfTen(9)
        .setScale(0, RoundingMode.HALF_EVEN)
        .longValueExact();
  }

  CheckSettings settings() {
    return parser.apply(options());
  }

  /** The settings, as words of a command line. */
  List<String> options() {
    List<String> words = new ArrayList<>();
    for (String option : OPTIONS) {
      if (!text(option).isBlank()) {
        words.add("--" + option + "=" + text(option).strip());
      }
    }
    for (String constant : text("set").strip().split("[\\s,]+(?=\\w+=)", -1)) {
      if (!constant.isEmpty()) {
        words.add("--set=" + constant);
      }
    }
    return words;
  }

  /** How to read the logs, apart from their context. */
  LogOptions reading() {
    List<CanDatabaseFile> databases = new ArrayList<>();
    for (Path file : paths("dbc")) {
      String bus = line("dbc-bus", databases.size());
      databases.add(new CanDatabaseFile(file, bus.isEmpty() ? null : bus));
    }
    return settings().reading().withDatabases(databases);
  }

  /** The options of a check, and how to read the logs with its context. */
  record Judging(Options options, LogOptions reading) {}

  Judging judging() {
    Options options = settings().options();
    LogOptions reading = reading();
    for (Path file : paths("context")) {
      reading = reading.withContextClock(Logs.context(file, reading, logs(), options.context()));
    }
    return new Judging(options, reading);
  }

  /** Some JSON, with the names that the user's files came with in place of their copies' paths. */
  String familiar(String json) {
    String text = json;
    for (String role : List.of("log", "context", "dbc")) {
      List<Path> copies = paths(role);
      for (int index = 0; index < copies.size(); index++) {
        text =
            text.replace(
                escaped(copies.get(index).toString()), escaped(line(role + "-name", index)));
      }
    }
    return text;
  }

  private static String escaped(String text) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(text));
  }
}
