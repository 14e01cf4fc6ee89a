package dev.verge.fleet.live;

import dev.verge.VergeException;
import dev.verge.brokers.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's checkpoints and savepoints go. They have folders of their own inside it, and
 * nothing else there is read or deleted. One command at a time may use it.
 */
final class StateFolder implements Closeable {
  private static final String CHECKPOINTS = "verge-checkpoints";
  private static final String SAVEPOINTS = "verge-savepoints";

  /** Null on a file system that only the cluster can read. */
  private final @Nullable Path folder;

  private final String url;
  private final boolean temporary;
  private final @Nullable FileChannel lock;
  private final List<Path> earlier = new ArrayList<>();

  private StateFolder(@Nullable Path folder, String url, boolean temporary) throws IOException {
    this.folder = folder;
    this.url = url;
    this.temporary = temporary;
    lock = folder == null ? null : lock(folder);
    if (folder != null) {
      earlier.addAll(children(folder.resolve(CHECKPOINTS), "[0-9a-f]{32}"));
      earlier.addAll(children(folder.resolve(SAVEPOINTS), "savepoint-.*"));
    }
  }

  static StateFolder named(String name) throws IOException {
    String path = name.replaceFirst("^file:(//)?", "");
    return path.contains("://") ? new StateFolder(null, name, false) : at(Path.of(path), false);
  }

  /** The user's usual place for such things. */
  static StateFolder usual(String job) {
    String base = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    Path states =
        base.startsWith("/")
            ? Path.of(base)
            : Path.of(System.getProperty("user.home"), ".local/state");
    return at(states.resolve("verge/fleet").resolve(job), false);
  }

  /** One that lasts as long as the command. */
  static StateFolder temporary() throws IOException {
    return at(Files.createTempDirectory("verge-state"), true);
  }

  private static StateFolder at(Path folder, boolean temporary) {
    try {
      Path whole = Files.createDirectories(folder.toAbsolutePath().normalize());
      return new StateFolder(whole, url(whole), temporary);
    } catch (IOException e) {
      throw new VergeException(
          folder + ": cannot keep checkpoints in this folder; name another with --state", e);
    }
  }

  /** As Flink reads a path: with a scheme, and with nothing escaped. */
  static String url(Path path) {
    return "file://" + path.toAbsolutePath();
  }

  private static FileChannel lock(Path folder) throws IOException {
    FileChannel file =
        FileChannel.open(
            folder.resolve("verge-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!DurableFiles.tryLock(file)) {
      file.close();
      throw new VergeException(
          folder + ": another job keeps its state here; name another with --state");
    }
    return file;
  }

  private static List<Path> children(Path parent, String pattern) throws IOException {
    if (!Files.isDirectory(parent)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(parent)) {
      return all.filter(child -> String.valueOf(child.getFileName()).matches(pattern)).toList();
    }
  }

  String checkpoints() {
    return url + "/" + CHECKPOINTS;
  }

  String savepoints() {
    return url + "/" + SAVEPOINTS;
  }

  boolean isTemporary() {
    return temporary;
  }

  /** The names of what earlier starts left, among them the ids of their jobs. */
  List<String> earlierNames() {
    return earlier.stream().map(path -> String.valueOf(path.getFileName())).toList();
  }

  /** The checkpoint or savepoint that was completed last. */
  Optional<Path> latest() throws IOException {
    TreeMap<FileTime, Path> complete = new TreeMap<>();
    for (Path start : earlier) {
      try (Stream<Path> files = Files.find(start, 2, (path, kind) -> path.endsWith("_metadata"))) {
        for (Path file : files.toList()) {
          complete.put(Files.getLastModifiedTime(file), file.getParent());
        }
      }
    }
    return complete.isEmpty() ? Optional.empty() : Optional.of(complete.lastEntry().getValue());
  }

  /** Deletes what earlier starts left, once this one has a checkpoint of its own. */
  void prune() {
    earlier.forEach(old -> FileUtils.deleteDirectoryQuietly(old.toFile()));
    earlier.clear();
  }

  @Override
  public void close() throws IOException {
    if (lock != null) {
      lock.close();
    }
    if (temporary && folder != null) {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  @Override
  public String toString() {
    return folder == null ? url : folder.toString();
  }
}
