package dev.verge.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Microseconds a row of {@code check --key} and {@code watch --key}, from start to exit, for
 * 100,000 cars that take turns at 10 Hz with jitter.
 */
final class ManyKeys {
  private static final int KEYS = 100_000;
  private static final int ROWS = Integer.getInteger("rows", 1_000_000);

  /** A third of the first million rows get a line from {@code watch}. */
  private static final String SPECIFICATION =
      """
      import road
      input surface: int
      require keeps: G gap >= 2 + 0.5 * speed + road_braking_distance(speed)
      require slows: G (speed > 22 -> F[0, 3s] speed < 21)
      on violated(keeps): brake()
      """;

  private ManyKeys() {}

  static void register(Workloads all) {
    for (String command : List.of("check", "watch")) {
      all.put("keys-" + command, () -> run(command).seconds() * 1e6 / ROWS);
      all.put("keys-" + command + "-cpu", () -> run(command).cpuSeconds() * 1e6 / ROWS);
      all.put("keys-" + command + "-memory", () -> run(command).mebibytes());
    }
  }

  private static WholeProcess.Cost run(String command) throws IOException, InterruptedException {
    Path log = log();
    Path specification = Files.writeString(log.resolveSibling("keys.verge"), SPECIFICATION);
    ProcessBuilder process = WholeProcess.verge(command, specification.toString(), "--key=car");
    if (command.equals("watch")) {
      process.redirectInput(log.toFile());
    } else {
      process.command().add(log.toString());
    }
    return WholeProcess.best(3, process);
  }

  private static Path log() throws IOException {
    return WholeProcess.data(
        "keys-" + ROWS + ".csv",
        out -> {
          Random random = new Random(1);
          out.write("time,car,speed,gap,surface\n");
          for (int row = 0; row < ROWS; row++) {
            int step = row / KEYS;
            out.write(
                String.format(
                    Locale.ROOT,
                    "%.6f,car%d,%.2f,%.2f,%d\n",
                    0.1 * step + random.nextDouble(0.001),
                    row % KEYS,
                    random.nextGaussian(20, 1),
                    random.nextGaussian(60, 5),
                    1 + row % KEYS % 3));
          }
        });
  }
}
