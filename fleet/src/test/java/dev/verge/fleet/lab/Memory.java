package dev.verge.fleet.lab;

import dev.verge.fleet.Command;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/** What each further vehicle adds to the live heap of a running job, and to a checkpoint. */
final class Memory {
  private static final int FEW = 1_000;
  private static final int MANY = 100_000;
  private static final int STEPS = 30;

  private record Use(long heap, long saved) {}

  private Memory() {}

  static void measure(Bench bench) throws Exception {
    Use few = use(bench, FEW);
    Use many = use(bench, MANY);
    System.out.printf(
        "%,d vehicles: %,d bytes of heap and %,d bytes of savepoint a vehicle%n",
        MANY, (many.heap - few.heap) / (MANY - FEW), (many.saved - few.saved) / (MANY - FEW));
  }

  private static Use use(Bench bench, int cars) throws Exception {
    bench.fill("memory-" + cars, cars, STEPS, Set.of(STEPS));
    String output = bench.output();
    long heap;
    try (Command fleet = new Command(bench.fleet("memory-" + cars, output));
        var lines = bench.topics.consumer(output, true)) {
      Bench.awaitMark(lines);
      System.gc();
      heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      System.err.print(fleet.err());
    }
    try (Stream<Path> files =
        Files.walk(bench.folder.resolve(output).resolve("verge-savepoints"))) {
      return new Use(
          heap, files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum());
    }
  }
}
