package dev.verge.fleet.lab;

import dev.verge.fleet.Topics;
import dev.verge.testbed.LocalKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** A broker in this process, and jobs in processes of their own, on the cruise-control example. */
final class Bench implements AutoCloseable {
  static final String SPECIFICATION = "examples/acc/acc.verge";

  final LocalKafka kafka;
  final Topics topics;
  final Path folder;
  private final List<String[]> drive;
  private int jobs;

  Bench(Path folder) throws IOException {
    this.folder = folder;
    kafka = new LocalKafka(folder.resolve("kafka"));
    topics = new Topics(kafka.server());
    drive =
        Files.readAllLines(Path.of("examples/acc/drive.csv")).stream()
            .skip(1)
            .map(row -> row.split(","))
            .toList();
  }

  /** Every car repeats the example's drive from a place of its own, at ten samples a second. */
  String sample(int car, int step) {
    String[] row = drive.get((car * 37 + step) % drive.size());
    return "{\"car\":\"car-"
        + car
        + "\",\"time\":"
        + step / 10
        + "."
        + step % 10
        + ",\"Speed1\":"
        + row[1]
        + ",\"Speed2\":"
        + row[2]
        + ",\"IVS1\":"
        + row[3]
        + "}";
  }

  /**
   * Fills a topic of one partition with samples that end now. Before each of the marked steps it
   * puts a malformed message, at which a job gives a sign.
   */
  void fill(String topic, int cars, int steps, Set<Integer> marks) throws Exception {
    kafka.topic(topic, 1);
    long start = System.currentTimeMillis() - 100L * steps;
    Random random = new Random(1);
    long[] order = new long[cars];
    for (int step = 0; step <= steps; step++) {
      if (marks.contains(step)) {
        topics.send(topic, null, start + 100L * step, "mark");
      }
      // A millisecond of jitter mixes a hundredth of the cars.
      Arrays.setAll(order, car -> (car + random.nextLong(cars / 100 + 1)) * cars + car);
      Arrays.sort(order);
      for (int place = 0; place < cars && step < steps; place++) {
        int car = (int) (order[place] % cars);
        topics.send(
            topic, "car-" + car, start + 100L * step + 100L * place / cars, sample(car, step));
      }
    }
    topics.flush();
  }

  /** A new topic for a job's output. */
  String output() throws Exception {
    kafka.topic("events-" + ++jobs, 1);
    return "events-" + jobs;
  }

  /** The command line of the real job, on a snowy road, with one task. */
  List<String> fleet(String from, String to) throws IOException {
    Path road =
        Files.writeString(
            folder.resolve("road.csv"), "location,tag,time,value\nroute,road_index,0,4\n");
    String broker = "kafka://" + kafka.server() + "/";
    return List.of(
        "fleet",
        SPECIFICATION,
        "--key=car",
        "--parallelism=1",
        "--context=" + road,
        "--from=" + broker + from,
        "--to=" + broker + to,
        "--state=" + folder.resolve(to));
  }

  /** Starts a class with the options that {@code verge fleet} runs with. */
  Process start(Class<?> main, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(ProcessHandle.current().info().command().orElseThrow());
    command.add("@fleet/jvm.options");
    Stream.of(System.getenv().getOrDefault("VERGE_OPTS", "").split(" "))
        .filter(word -> !word.isEmpty())
        .forEach(command::add);
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    command.addAll(arguments);
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** Reads a job's output as far as its next sign of a mark. */
  static void awaitMark(KafkaConsumer<String, String> output) {
    while (true) {
      for (var record : output.poll(Duration.ofMillis(100))) {
        if (record.key() == null && record.value().contains("\"error\"")) {
          return;
        }
      }
    }
  }

  @Override
  public void close() {
    topics.close();
    kafka.close();
  }
}
