package dev.verge.logs;

import dev.verge.Context;
import dev.verge.Type;
import dev.verge.logs.formats.ContextFile;
import dev.verge.logs.formats.Format;
import dev.verge.logs.order.OrderedRecording;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Opens logs of every format. */
public final class Logs {
  private Logs() {}

  /** Whether a path names one recording: a file with a known extension, or a rosbag2 folder. */
  public static boolean isRecording(Path path) {
    return Format.of(path).isPresent();
  }

  /**
   * The types that a recording gives its variables, to {@link dev.verge.Loader#assume} before a
   * specification is compiled. It is empty, and costs nothing, for formats that give none.
   */
  public static Map<String, Type> types(Path path) {
    return Format.of(path).isPresent() ? Format.required(path).types(path) : Map.of();
  }

  /** Opens a file or a rosbag2 folder. */
  public static Recording open(Path path, Request request) {
    return merge(List.of(path), request);
  }

  /** Opens several recordings as one, joined by time. Each input must be in at least one. */
  public static Recording merge(List<Path> paths, Request request) {
    List<Reading> logs = new ArrayList<>();
    List<RowSource> readers = new ArrayList<>();
    long bytes = 0;
    try {
      for (Path path : paths) {
        Reading log = new Reading(path.toString(), request, Reading.Mode.RECORDED);
        Format format = Format.required(path);
        readers.add(format.open(path, log));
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
  public static Survey survey(Path path, LogOptions options) {
    return Format.required(path).survey(path, options);
  }

  /**
   * Reads reports from a table with the columns location, tag, time and value. Of the options, only
   * {@link LogOptions#timeUnit} applies.
   */
  public static Context context(Path file, LogOptions options) {
    return ContextFile.read(file, options.timeUnit());
  }
}
