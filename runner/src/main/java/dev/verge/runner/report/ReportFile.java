package dev.verge.runner.report;

import dev.verge.VergeException;
import dev.verge.logs.Logs;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** A file for a report. A reader sees the whole of the old report or of the new, never a part. */
public final class ReportFile {
  /** Writes a report. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private record Draft(Path file, Path target) {}

  private final Path path;

  /** Refuses a log or a specification, which {@code --junit *.csv} would otherwise destroy. */
  public ReportFile(Path path) {
    this(path, false);
  }

  /**
   * A file for CSV with this header. It may have a log's name if it is new, or is such a report.
   */
  public static ReportFile csv(Path path, String header) {
    if (!Files.isRegularFile(path)) {
      return new ReportFile(path, path.toString().endsWith(".csv"));
    }
    byte[] expected = header.getBytes(StandardCharsets.UTF_8);
    try (InputStream in = Files.newInputStream(path)) {
      byte[] start = in.readNBytes(expected.length);
      return new ReportFile(path, start.length == 0 || Arrays.equals(start, expected));
    } catch (IOException e) {
      throw new VergeException("cannot write " + path + ": " + IoMessages.of(e), e);
    }
  }

  private ReportFile(Path path, boolean anyName) {
    if (Files.isDirectory(path)) {
      throw new VergeException(path + " is a folder. Name a file for the report");
    }
    if (!anyName && (Logs.isRecording(path) || path.toString().endsWith(".verge"))) {
      throw new VergeException(
          path + " has the name of a log or a specification. Name another file for the report");
    }
    this.path = path;
  }

  /** Writes files that belong together. None is replaced until all have been drafted in full. */
  public static void writeAll(Map<ReportFile, Content> files) {
    List<Draft> drafts = new ArrayList<>();
    Path current = Path.of("");
    try {
      for (Map.Entry<ReportFile, Content> file : files.entrySet()) {
        current = file.getKey().path;
        file.getKey().draft(file.getValue(), drafts);
      }
      for (Draft draft : drafts) {
        current = draft.target;
        Files.move(draft.file, draft.target, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new VergeException("cannot write " + current + ": " + IoMessages.of(e), e);
    } finally {
      drafts.forEach(draft -> draft.file.toFile().delete());
    }
  }

  private void draft(Content content, List<Draft> drafts) throws IOException {
    Path target = path.toAbsolutePath();
    if (Files.isRegularFile(path)) {
      refuseOwnStreams();
      target = path.toRealPath();
    } else if (Files.exists(path)) {
      fill(path, content, StandardOpenOption.WRITE); // a pipe or a device
      return;
    }
    Path file = target.resolveSibling(".verge-" + UUID.randomUUID());
    Files.createDirectories(Objects.requireNonNull(target.getParent()));
    // The process may end before an interrupted command has come back here.
    file.toFile().deleteOnExit();
    drafts.add(new Draft(file, target));
    fill(file, content, StandardOpenOption.CREATE_NEW);
  }

  /** Replacing the file that a standard stream is redirected to would lose what it holds. */
  private void refuseOwnStreams() throws IOException {
    for (Path stream : List.of(Path.of("/dev/stdout"), Path.of("/dev/stderr"))) {
      if (Files.exists(stream) && Files.isSameFile(path, stream)) {
        throw new IOException("the command's own output goes to that file. Name another");
      }
    }
  }

  private static void fill(Path file, Content content, StandardOpenOption mode) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, mode))) {
      content.writeTo(out);
    }
  }
}
