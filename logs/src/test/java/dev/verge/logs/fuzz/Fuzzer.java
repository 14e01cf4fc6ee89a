package dev.verge.logs.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Jazzer's entry point, which {@code logs/fuzz} runs. */
public final class Fuzzer {
  private static Target target;
  private static Path folder;

  private Fuzzer() {}

  /** Takes a target's name and a scratch folder, and puts the seeds in its {@code corpus}. */
  public static void fuzzerInitialize(String[] arguments) throws IOException, SQLException {
    target = Target.valueOf(arguments[0].toUpperCase(Locale.ROOT));
    folder = Files.createTempDirectory(Path.of(arguments[1]), "files");
    List<byte[]> seeds = target.seeds(folder);
    for (int index = 0; index < seeds.size(); index++) {
      Files.write(Path.of(arguments[1], "corpus", "seed" + index), seeds.get(index));
    }
  }

  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    target.run(data, folder);
  }
}
