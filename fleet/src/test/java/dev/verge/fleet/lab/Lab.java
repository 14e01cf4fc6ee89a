package dev.verge.fleet.lab;

import dev.verge.fleet.Cluster;
import dev.verge.testbed.LocalKafka;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** What {@code fleet/lab} runs: the measurements, and servers to try jobs on. */
final class Lab {
  private Lab() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createTempDirectory("verge-lab");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> clean(folder)));
    String name = arguments.length == 0 ? "" : arguments[0];
    if (name.equals("servers")) {
      serve(folder);
    } else if (List.of("throughput", "memory", "delay").contains(name)) {
      try (Bench bench = new Bench(folder)) {
        switch (name) {
          case "throughput" ->
              Throughput.measure(
                  bench,
                  number(arguments, 1, 1_000),
                  number(arguments, 2, 6_000_000),
                  Stream.of(arguments).skip(3).toList());
          case "memory" -> Memory.measure(bench);
          default -> new Delay(bench).measure();
        }
      }
    } else {
      System.err.println(
          "usage: fleet/lab throughput [VEHICLES [SAMPLES [OPTION...]]] | memory | delay | servers");
      System.exit(2);
    }
    System.exit(0);
  }

  /** On the usual ports of loopback, until the process is stopped. */
  private static void serve(Path folder) throws Exception {
    String protocols = "USUAL:PLAINTEXT,PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT";
    try (Cluster cluster = new Cluster(folder.resolve("flink"), 8081);
        LocalKafka kafka =
            new LocalKafka(
                folder.resolve("kafka"),
                "USUAL://127.0.0.1:9092",
                Map.of("listener.security.protocol.map", protocols))) {
      for (String topic : List.of("cars", "roads", "events")) {
        kafka.topic(topic, 4);
      }
      System.out.println("ready: Kafka at 127.0.0.1:9092, Flink at " + cluster.address());
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  private static int number(String[] arguments, int index, int usual) {
    return index < arguments.length ? Integer.parseInt(arguments[index]) : usual;
  }

  private static void clean(Path folder) {
    ProcessHandle.current()
        .children()
        .forEach(
            child -> {
              child.destroyForcibly();
              child.onExit().join();
            });
    FileUtils.deleteDirectoryQuietly(folder.toFile());
  }
}
