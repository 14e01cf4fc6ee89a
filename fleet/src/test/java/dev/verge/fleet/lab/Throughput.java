package dev.verge.fleet.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.cli.Main;
import java.io.BufferedReader;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Samples for each second of processor time that the job's process uses, on all its threads, over
 * the second half of a backlog.
 */
final class Throughput {
  private Throughput() {}

  static void measure(Bench bench, int cars, int samples, List<String> options) throws Exception {
    int steps = samples / cars;
    String topic = "backlog-" + cars;
    bench.fill(topic, cars, steps, Set.of(steps / 2, steps));
    System.err.println("the topic is filled");
    long timed = (long) cars * (steps - steps / 2);

    String folder = bench.folder.resolve("count").toString();
    Process counting =
        bench.start(
            Baseline.class, List.of(bench.kafka.server(), topic, Bench.SPECIFICATION, folder));
    BufferedReader marks = counting.inputReader(UTF_8);
    double count = timed / seconds(counting, () -> Objects.requireNonNull(marks.readLine()));

    System.err.printf("parse and count: %,.0f%n", count);

    String output = bench.output();
    try (var lines = bench.topics.consumer(output, false)) {
      Callable<Object> mark = Executors.callable(() -> Bench.awaitMark(lines));
      List<String> command =
          Stream.concat(bench.fleet(topic, output).stream(), options.stream()).toList();
      double fleet = timed / seconds(bench.start(Main.class, command), mark);
      System.out.printf(
          "%,d vehicles: fleet %,.0f, parse and count %,.0f samples a second a core; ratio %.2f%n",
          cars, fleet, count, fleet / count);
    }
  }

  private static double seconds(Process job, Callable<Object> mark) throws Exception {
    try {
      mark.call();
      long before = job.info().totalCpuDuration().orElseThrow().toNanos();
      mark.call();
      return (job.info().totalCpuDuration().orElseThrow().toNanos() - before) / 1e9;
    } finally {
      job.destroy();
      job.waitFor();
    }
  }
}
