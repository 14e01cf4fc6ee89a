package dev.verge.cli.report;

import dev.verge.VergeException;
import dev.verge.logs.Logs;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** A file for a report. A reader sees the whole of the old report or of the new, never a part. */
public final class ReportFile {
  /** Writes a report. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Path path;

  /** Refuses a log or a specification, which {@code --junit *.csv} would otherwise destroy. */
  public ReportFile(Path path) {
    if (Files.isDirectory(path)) {
      throw new VergeException(path + " is a folder. Name a file for the report");
    }
    if (Logs.isRecording(path) || path.toString().endsWith(".verge")) {
      throw new VergeException(
          path + " has the name of a log or a specification. Name another file for the report");
    }
    this.path = path;
  }

  public void write(Content content) {
    try {
      if (Files.isRegularFile(path)) {
        refuseOwnStreams();
        replace(path.toRealPath(), content);
      } else if (Files.exists(path)) {
        fill(path, content, StandardOpenOption.WRITE); // a pipe or a device
      } else {
        replace(path.toAbsolutePath(), content);
      }
    } catch (IOException e) {
      throw new VergeException("cannot write " + path + ": " + Causes.of(e), e);
    }
  }

  /** Replacing the file that a standard stream is redirected to would lose what it holds. */
  private void refuseOwnStreams() throws IOException {
    for (Path stream : List.of(Path.of("/dev/stdout"), Path.of("/dev/stderr"))) {
      if (Files.exists(stream) && Files.isSameFile(path, stream)) {
        throw new IOException("the command's own output goes to that file. Name another");
      }
    }
  }

  private static void replace(Path target, Content content) throws IOException {
    Path draft = target.resolveSibling(".verge-" + UUID.randomUUID());
    Files.createDirectories(Objects.requireNonNull(target.getParent()));
    try {
      fill(draft, content, StandardOpenOption.CREATE_NEW);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void fill(Path file, Content content, StandardOpenOption mode) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, mode))) {
      content.writeTo(out);
    }
  }
}
