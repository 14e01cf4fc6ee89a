package dev.verge.logs;

import dev.verge.Context;
import dev.verge.Type;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Opens logs of every format. */
@SuppressWarnings("DoNotCallSuggester")
public final class Logs {
  private Logs() {}

  /** Whether a path names one recording: a file with a known extension, or a rosbag2 folder. */
  public static boolean isRecording(Path path) {
    throw new UnsupportedOperationException();
  }

  /**
   * The types that a recording gives its variables, to {@link dev.verge.Loader#assume} before a
   * specification is compiled. It is empty, and costs nothing, for formats that give none.
   */
  public static Map<String, Type> types(Path path) {
    throw new UnsupportedOperationException();
  }

  /** Opens a file or a rosbag2 folder. */
  public static Recording open(Path path, Request request) {
    return merge(List.of(path), request);
  }

  /** Opens several recordings as one, joined by time. Each input must be in at least one. */
  public static Recording merge(List<Path> paths, Request request) {
    throw new UnsupportedOperationException();
  }

  /** Follows a stream of CSV or JSON Lines, which messages call {@code name}. It does not wait. */
  public static LiveLog follow(InputStream stream, String name, Request request) {
    throw new UnsupportedOperationException();
  }

  /**
   * Reads reports from a table with the columns location, tag, time and value. Of the options, only
   * {@link LogOptions#timeUnit} applies.
   */
  public static Context context(Path file, LogOptions options) {
    throw new UnsupportedOperationException();
  }
}
