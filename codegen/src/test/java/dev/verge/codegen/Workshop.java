package dev.verge.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Compiles and runs generated C, strictly and under the sanitizers. */
final class Workshop {
  private static final List<String> FLAGS =
      List.of(
          "-Wall",
          "-Wextra",
          "-Werror",
          "-pedantic",
          "-fsanitize=address,undefined",
          "-fno-sanitize-recover=all");

  record Outcome(int exit, String out, String err) {}

  private final Path root;
  private final AtomicInteger count = new AtomicInteger();
  private Path replay;

  Workshop(Path root) {
    this.root = root;
  }

  /** Writes the files of a monitor called {@code m} to a new folder. */
  Path write(GeneratedC code) throws IOException {
    Path folder = root.resolve("monitor" + count.incrementAndGet());
    Files.createDirectories(folder.resolve("verge"));
    for (Map.Entry<String, String> file : code.files().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    return folder;
  }

  /** Gives a folder with the program {@code replay}. */
  Path build(GeneratedC code) throws IOException {
    Path folder = write(code);
    compile(
        folder,
        "gcc",
        "-std=c99",
        "m_monitor.c",
        "m_replay.c",
        shared(folder),
        "-lm",
        "-o",
        "replay");
    return folder;
  }

  private synchronized String shared(Path folder) throws IOException {
    if (replay == null) {
      compile(folder, "gcc", "-std=c99", "-c", "verge/replay.c");
      replay = folder.resolve("replay.o");
    }
    return replay.toString();
  }

  static void compile(Path folder, String... command) throws IOException {
    Outcome outcome =
        run(folder, Stream.concat(Stream.of(command), FLAGS.stream()).toArray(String[]::new));
    assertThat(outcome.exit).as(outcome.err).isZero();
  }

  static Outcome replay(Path folder, String csv, String... options) throws IOException {
    Files.writeString(folder.resolve("log.csv"), csv);
    return run(
        folder,
        Stream.concat(Stream.of("./replay", "log.csv"), Stream.of(options)).toArray(String[]::new));
  }

  static Outcome run(Path folder, String... command) throws IOException {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    // Nothing here has a heap, and 1 would pass for "violated".
    builder.environment().put("ASAN_OPTIONS", "detect_leaks=0:exitcode=99");
    builder.environment().put("UBSAN_OPTIONS", "exitcode=99");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", List.of(command)).isTrue();
    } catch (InterruptedException e) {
      throw new IOException(e);
    } finally {
      process.destroyForcibly();
    }
    return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}
