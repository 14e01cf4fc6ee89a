package dev.verge.logs;

import dev.verge.Context;
import dev.verge.Type;
import dev.verge.logs.formats.ContextFile;
import dev.verge.logs.formats.LogFormat;
import dev.verge.logs.objects.ListingSurvey;
import dev.verge.logs.order.OrderedRecording;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.survey.SignalFilter;
import dev.verge.logs.values.TimeParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Opens logs of every format. */
public final class Logs {
  private Logs() {}

  /**
   * Whether a path names one recording: a rosbag2 folder, or a file with an extension that only
   * logs have. A {@code .txt} can be read as one, but is not known to be one.
   */
  public static boolean isRecording(Path path) {
    return LogFormat.of(path).filter(format -> format != LogFormat.TEXT).isPresent();
  }

  /**
   * The types that a recording gives its variables, to {@link dev.verge.Loader#assume} before a
   * specification is compiled. It is empty, and costs nothing, for formats that give none.
   */
  public static Map<String, Type> types(Path path, LogOptions options) {
    return !options.tables().containsKey(path) && LogFormat.of(path).isPresent()
        ? LogFormat.required(path).types(path, options)
        : Map.of();
  }

  /** The same for files that are joined into one log. */
  public static Map<String, Type> types(List<Path> paths, LogOptions options) {
    Map<String, Type> types = new HashMap<>();
    paths.forEach(path -> types.putAll(types(path, options)));
    return types;
  }

  public static Map<String, Type> types(Path path) {
    return types(path, LogOptions.defaults());
  }

  /** Opens a file or a rosbag2 folder. */
  public static Recording open(Path path, ReadRequest request) {
    return merge(List.of(path), request);
  }

  /** Opens several recordings as one, joined by time. Each input must be in at least one. */
  public static Recording merge(List<Path> paths, ReadRequest request) {
    List<ReadSession> logs = new ArrayList<>();
    List<RowSource> readers = new ArrayList<>();
    long bytes = 0;
    // Logs that count from the starts of their measurements all count from the first one's.
    OptionalLong origin = OptionalLong.empty();
    try {
      for (Path path : paths) {
        LogFormat format = LogFormat.required(path, request.options());
        ReadSession log =
            ListingSurvey.reading(path.toString(), request, it -> format.open(path, it));
        OptionalLong start =
            paths.size() > 1 ? format.start(path, request.options()) : OptionalLong.empty();
        origin = origin.isPresent() ? origin : start;
        readers.add(
            format.open(path, log, start.isPresent() ? start.getAsLong() - origin.getAsLong() : 0));
        logs.add(log);
        bytes += format.size(path);
      }
      return new OrderedRecording(logs, readers, bytes);
    } catch (RuntimeException e) {
      readers.forEach(RowSource::close);
      throw e;
    }
  }

  /** Reads all of a recording, to say what it holds. The key and reordering do not apply. */
  public static LogSurvey survey(Path path, LogOptions options) {
    return survey(path, options, List.of());
  }

  /** The same, of the signals whose names hold any of some patterns. A star stands for any text. */
  public static LogSurvey survey(Path path, LogOptions options, List<String> patterns) {
    return LogFormat.required(path, options).survey(path, options, new SignalFilter(patterns));
  }

  /**
   * Reads reports from a table with the columns location, tag, time and value. Bare numbers are in
   * the unit that the options give, or that their {@link LogOptions#contextClock} has.
   */
  public static Context context(Path file, LogOptions options) {
    Context context = new Context();
    ContextClock clock = options.contextClock();
    long unit = clock == null ? TimeParser.SECOND : clock.unit().orElse(TimeParser.SECOND);
    ContextFile.read(file, options, unit, context);
    return context;
  }

  /**
   * Reads reports into a context, with bare numbers in the unit of the first of some logs. A log
   * that is read with the result as its {@link LogOptions#contextClock} must be on the same clock.
   */
  public static ContextClock context(Path file, LogOptions options, List<Path> logs, Context into) {
    return ContextFile.read(file, options, ContextFile.unitOf(logs, options), into);
  }

  /**
   * The same for a stream, whose unit is known only from its header. Reports with bare numbers come
   * into the context just before the first sample; a fault in the file is found at once.
   */
  public static ReadRequest withContext(ReadRequest stream, Path file, Context into) {
    LogOptions options = stream.options();
    if (ContextFile.read(file, options, 1, new Context()).unit().isPresent()) {
      return stream.withContextClock(
          log -> ContextFile.read(file, options, log.columns().numberUnit(), into));
    }
    ContextClock clock = ContextFile.read(file, options, TimeParser.SECOND, into);
    return stream.withContextClock(log -> clock);
  }
}
