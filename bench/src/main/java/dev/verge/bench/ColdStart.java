package dev.verge.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The slowest steps of {@link CruiseExample} in a new JVM, from the first one on. */
public final class ColdStart {
  /** Two minutes at 100 Hz, in which each state of the road and each kind of failure occurs. */
  private static final int STEPS = 12_000;

  private static final int WARMING_STEPS = 200_000;

  private ColdStart() {}

  static void register(Workloads all) {
    all.put("cold-p999", () -> inNewJvm(0, 0.999));
    all.put("cold-worst", () -> inNewJvm(0, 1));
    all.put("warmed-p999", () -> inNewJvm(WARMING_STEPS, 0.999));
    all.put("warmed-worst", () -> inNewJvm(WARMING_STEPS, 1));
  }

  /** The median of five. */
  private static double inNewJvm(int warming, double fraction) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(WholeProcess.JAVA);
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), ColdStart.class.getName()));
    command.addAll(List.of("" + warming, "" + fraction));
    double[] figures = new double[5];
    for (int run = 0; run < figures.length; run++) {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      figures[run] = Double.parseDouble(new String(process.getInputStream().readAllBytes(), UTF_8));
    }
    Arrays.sort(figures);
    return figures[figures.length / 2];
  }

  /** Takes the number of steps to warm up with, and prints a quantile in nanoseconds. */
  public static void main(String[] arguments) throws InterruptedException {
    CruiseExample cruise = new CruiseExample();
    int warming = Integer.parseInt(arguments[0]);
    if (warming > 0) {
      for (int i = 0; i < warming; i++) {
        cruise.step(i);
      }
      cruise.monitor.reset();
    }
    // The compiler's threads finish with what came before.
    Thread.sleep(1000);
    long[] nanos = new long[STEPS];
    for (int i = 0; i < STEPS; i++) {
      long before = System.nanoTime();
      cruise.step(i);
      nanos[i] = System.nanoTime() - before;
    }
    Arrays.sort(nanos);
    System.out.println(nanos[(int) (Double.parseDouble(arguments[1]) * (STEPS - 1))]);
  }
}
