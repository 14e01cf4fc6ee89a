package dev.verge.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;

/**
 * Times {@code ./verge check} of {@link LogChecks#NESTED} from start to exit: the best of several
 * runs.
 */
final class WholeProcess {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final Path DATA = Workloads.ROOT.resolve("bench/target/data");

  /**
   * Processor time and the peak of resident memory are read every 20 ms. The peak is NaN except on
   * Linux.
   */
  record Cost(double seconds, double cpuSeconds, double mebibytes) {}

  /** Writes a file of data. */
  interface Contents {
    void write(Writer out) throws IOException;
  }

  /** The least that a JVM can do. */
  static final class Hello {
    private Hello() {}

    public static void main(String[] arguments) {
      System.out.println("Hello");
    }
  }

  private WholeProcess() {}

  /** A log of 20 million rows, which is written on first use. */
  static Cost file() throws IOException, InterruptedException {
    return best(2, check(table("large.csv", 20_000_000)));
  }

  /** A log of 1,000 rows, over a Java program that prints one word. */
  static double startRatio() throws IOException, InterruptedException {

    String classes = Workloads.ROOT.resolve("bench/target/classes").toString();
    return ratio(
        best(12, check(table("small.csv", 1000))),
        best(12, new ProcessBuilder(JAVA, "-cp", classes, Hello.class.getName())));
  }

  /** 500 logs of 1,000 rows, over one. */
  static double manyRatio() throws IOException, InterruptedException {
    for (int log = 0; log < 500; log++) {
      table("many/" + log + ".csv", 1000);
    }
    return ratio(best(3, check(DATA.resolve("many"))), best(8, check(DATA.resolve("many/0.csv"))));
  }

  private static double ratio(Cost over, Cost under) {
    System.err.printf(Locale.ROOT, "  %.3f s over %.3f s%n", over.seconds(), under.seconds());
    return over.seconds() / under.seconds();
  }

  private static ProcessBuilder check(Path log) throws IOException {
    Path spec = Files.writeString(DATA.resolve("nested.verge"), LogChecks.NESTED);
    return verge("check", spec.toString(), log.toString());
  }

  static ProcessBuilder verge(String... arguments) {
    ProcessBuilder process = new ProcessBuilder(arguments);
    process.command().addFirst(Workloads.ROOT.resolve("verge").toString());
    return process;
  }

  static Cost best(int runs, ProcessBuilder command) throws IOException, InterruptedException {
    List<Cost> costs = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      Process process =
          command
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      double peak = Double.NaN;
      Duration cpu = Duration.ZERO;
      while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
        peak = peakMemory(process).orElse(peak);
        cpu = process.info().totalCpuDuration().orElse(cpu);
      }
      if (process.exitValue() != 0 && process.exitValue() != 1) {
        throw new IllegalStateException(command.command() + " reached no verdict");
      }
      costs.add(new Cost((System.nanoTime() - start) / 1e9, cpu.toNanos() / 1e9, peak));
    }
    return Collections.min(costs, Comparator.comparingDouble(Cost::seconds));
  }

  private static OptionalDouble peakMemory(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
          .findFirst();
    } catch (IOException endedOrNotLinux) {
      return OptionalDouble.empty();
    }
  }

  private static Path table(String name, int rows) throws IOException {
    return data(
        name,
        out -> {
          SineSignals signals = new SineSignals(rows);
          out.write("time,x,y\n");
          for (int i = 0; i < rows; i++) {
            out.write(i + "," + decimal(signals.x[i]) + "," + decimal(signals.y[i]) + "\n");
          }
        });
  }

  /** A file that is written on first use. */
  static Path data(String name, Contents contents) throws IOException {
    Path file = DATA.resolve(name);
    if (!Files.exists(file)) {
      Path draft = file.resolveSibling("draft");
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      try (Writer out = Files.newBufferedWriter(draft)) {
        contents.write(out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return file;
  }

  private static String decimal(double value) {
    return BigDecimal.valueOf(Math.round(value * 1e4), 4).toPlainString();
  }
}
