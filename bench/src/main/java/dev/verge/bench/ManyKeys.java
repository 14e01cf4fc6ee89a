package dev.verge.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Microseconds a row of {@code check --key} and {@code watch --key}, from start to exit, for
 * 100,000 cars at 10 Hz with jitter. The rows are in order of time, so the cars' order varies.
 */
final class ManyKeys {
  private static final int KEYS = 100_000;
  private static final int ROWS = Integer.getInteger("rows", 6_000_000);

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
        "cars-" + ROWS + ".csv",
        out -> {
          Random random = new Random(1);
          out.write("time,car,speed,gap,surface\n");
          long[] arrivals = new long[ROWS];
          Arrays.setAll(arrivals, row -> (row + random.nextLong(1000)) * KEYS + row % KEYS);
          Arrays.sort(arrivals);
          for (long arrival : arrivals) {
            long microseconds = arrival / KEYS;
            long car = arrival % KEYS;
            out.write(
                String.format(
                    Locale.ROOT,
                    "%.6f,car%d,%.2f,%.2f,%d\n",
                    microseconds / 1e6,
                    car,
                    random.nextGaussian(20, 1),
                    random.nextGaussian(60, 5),
                    1 + car % 3));
          }
        });
  }
}
