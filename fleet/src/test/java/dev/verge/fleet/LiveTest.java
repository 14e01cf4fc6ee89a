package dev.verge.fleet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.verge.brokers.BrokerAddress;
import dev.verge.brokers.Credentials;
import dev.verge.fleet.kafka.KafkaTopic;
import dev.verge.testbed.FreePorts;
import dev.verge.testbed.LocalKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.util.InstantiationUtil;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.IntegerSerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedded job on a real broker. */
class LiveTest {
  private static final String PASSWORD = "open-sesame";
  private static final String GUARDED = "127.0.0.1:" + FreePorts.free();
  private static LocalKafka kafka;
  private static Topics topics;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path data) throws IOException {
    kafka =
        new LocalKafka(
            data,
            "SASL_PLAINTEXT://" + GUARDED,
            Map.of(
                "listener.security.protocol.map",
                "SASL_PLAINTEXT:SASL_PLAINTEXT,PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms",
                "PLAIN",
                "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required user_verge=\""
                    + PASSWORD
                    + "\";"));
    topics = new Topics(kafka.server());
  }

  @AfterAll
  static void stop() {
    topics.close();
    kafka.close();
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void aStoppedJobGoesOnAtAnotherParallelismButNotWithAnotherSpecification() throws Exception {
    Traffic traffic = new Traffic(30, 100, 4);
    List<Object> options =
        List.of(
            "--key car --clock log --checkpoint-interval 200ms",
            "--from " + kafka.topic("cars", 3),
            "--context-from " + kafka.topic("roads", 1),
            "--to " + kafka.topic("events", 2),
            "--state",
            folder.resolve("state"));
    Path specification = Traffic.specification(folder);
    Path foreign =
        Files.createDirectories(folder.resolve("state/" + "0".repeat(32) + "/chk-1/_metadata"));
    // The reports come after the samples that need them.
    topics.publish("cars", traffic.rows.subList(0, 1_500));
    topics.publish("roads", null, traffic.reports);
    Command first = new Command("fleet", specification, options, "--parallelism 2");
    try (first) {
      first.await(() -> !topics.read("events", true).isEmpty());
      assertThat(Command.run("fleet", specification, options).err())
          .contains("another job keeps its state here");
    }
    assertThat(first.err())
        .contains("stopped; the same command goes on")
        .doesNotContain("no savepoint");

    Path other = file("other.verge", Traffic.SPECIFICATION.replace("27", "26"));
    Command refused = Command.run("fleet", other, options);
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("another specification");

    topics.publish("cars", traffic.rows.subList(1_500, 3_000));
    Command second = Command.run("fleet", specification, options, "--parallelism 3 --stop-at-end");
    assertThat(second.exit()).as(second.err()).isEqualTo(1);
    assertThat(second.err()).contains("going on from", "3,000 samples");
    assertThat(Traffic.compare(topics.lines("events"), traffic.check(folder))).isGreaterThan(50);
    assertThat(folder.resolve("state/verge-savepoints")).isEmptyDirectory();
    assertThat(foreign).exists();
  }

  @Test
  void timersFireWhenTheWholeFleetIsSilentAndMostPartitionsAreEmpty() throws Exception {
    Path specification =
        file(
            "r.verge",
            "input ask, answer: event  require r: G (ask -> F[0, 300ms] answer)  on violated(r): alarm(1)");
    String topic = kafka.topic("quiet", 4);
    topics.publish("quiet", "a", List.of("{\"time\": 5, \"ask\": true}"));
    try (Command fleet =
        new Command(
            "fleet", specification, "--from " + topic + "/{key} --idle 2s --parallelism 2")) {
      fleet.await(() -> fleet.out().contains("\"ended\":\"idle\""));
      assertThat(fleet.out().lines().filter(line -> line.contains("alarm")))
          .singleElement()
          .asString()
          .contains("\"key\":\"a\"", "\"silence\":true");
    }
  }

  @Test
  void eachVehicleHasItsOwnShield() throws Exception {
    Path specification =
        file(
            "r.verge",
            """
            dynamics every 1s { v' = v + u * dt + uniform(-1e-9, 0) }
            require r: G v <= 30
            output most = greatest(u in 0..2: risk(r, 4s) <= 0.01)
            on u > most: limit(most)
            """);
    String topic = kafka.topic("shielded", 1);
    topics.publish("shielded", "a", List.of("{\"time\": 0, \"v\": 26, \"u\": 2}"));
    topics.publish("shielded", "b", List.of("{\"time\": 0, \"v\": 28, \"u\": 2}"));
    Command fleet =
        Command.run(
            "fleet",
            specification,
            "--from " + topic + "/{key} --clock log --parallelism 1 --stop-at-end");
    assertThat(fleet.out().lines().filter(line -> line.contains("\"limit\"")))
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("\"key\":\"a\"", "\"arguments\":[1.0]"),
            line -> assertThat(line).contains("\"key\":\"b\"", "\"arguments\":[0.5]"));
  }

  @Test
  void messagesThatAreMalformedOrDeletedUnreadKeepTheFleetFromPassing() throws Exception {
    List<Object> fleet =
        List.of(
            "fleet",
            file("r.verge", "require r: G x > 0"),
            "--key car --clock log --parallelism 1",
            "--from " + kafka.topic("short", 1),
            "--state",
            folder.resolve("state"));
    String good = "{\"car\": \"a\", \"time\": %d, \"x\": 1}";
    topics.publish(
        "short", null, List.of(good.formatted(0), "{\"car\": \"a\", \"time\": 1, \"x\": \"?\"}"));
    try (Command first = new Command(fleet)) {
      first.await(() -> first.out().contains("partition 0, offset 1: "));
    }
    topics.publish("short", null, List.of(good.formatted(2), good.formatted(3)));
    try (Admin admin = kafka.admin()) {
      admin
          .deleteRecords(Map.of(new TopicPartition("short", 0), RecordsToDelete.beforeOffset(3)))
          .all()
          .get();
    }
    Command second = Command.run(fleet, "--stop-at-end");
    assertThat(second.out()).contains("deleted before they were read");
    assertThat(second.err()).contains("2 samples, 2 bad messages");
    assertThat(second.exit()).isEqualTo(4);
  }

  @Test
  void aPasswordIsUsedButIsNeitherInTheJobNorInAMessage() throws Exception {
    kafka.topic("in", 1);
    kafka.topic("out", 1);
    topics.publish("in", "a", List.of("{\"time\": 0, \"x\": 1}"));
    String from = "kafka://" + GUARDED + "/in/{key}";
    List<Object> fleet =
        List.of(
            "fleet",
            file("r.verge", "require r: G x > 0"),
            "--parallelism 1 --stop-at-end",
            "--from " + from + " --to kafka://" + GUARDED + "/out --state",
            folder.resolve("state"),
            "--credentials");
    Path right = file("right", "username = verge\npassword = " + PASSWORD);
    Command passed = Command.run(fleet, right);
    assertThat(passed.exit()).as(passed.err()).isZero();
    List<JsonObject> lines = topics.lines("out");
    assertThat(lines.getLast().getAsJsonObject("report").get("outcome").getAsString())
        .isEqualTo("passed");

    KafkaTopic shipped =
        new KafkaTopic(BrokerAddress.parse(from), new Credentials(Map.of(), right), right);
    assertThat(new String(InstantiationUtil.serializeObject(shipped), ISO_8859_1))
        .contains("sasl.jaas.config")
        .doesNotContain(PASSWORD);

    Command refused =
        Command.run(fleet, file("wrong", "username = verge\npassword = " + PASSWORD + "!"));
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("Authentication failed").doesNotContain(PASSWORD);
  }

  @Test
  void binaryKeysAreVehiclesOfTheirOwnAndATombstoneIsNoEvent() throws Exception {
    String from = "--from " + kafka.topic("done", 1) + "/{key}";
    Map<String, Object> server = Map.of("bootstrap.servers", kafka.server());
    try (var numbered =
        new KafkaProducer<>(server, new IntegerSerializer(), new StringSerializer())) {
      numbered.send(new ProducerRecord<>("done", 200, "yes")).get();
      numbered.send(new ProducerRecord<>("done", 201, "no")).get();
      numbered.send(new ProducerRecord<>("done", 201, null)).get();
    }
    Path specification = file("r.verge", "input done: event  require ends: F done");
    Command fleet = Command.run("fleet", specification, from, "--parallelism 1 --stop-at-end");
    assertThat(fleet.exit()).as(fleet.err()).isEqualTo(3);
    assertThat(fleet.err()).contains("2 samples", "1 open run", "1 passed run");
  }

  @Test
  void mistakesAreNamed() throws Exception {
    String topic = kafka.topic("real", 1);
    Map<String, String> mistakes =
        Map.of(
            "--from " + topic,
            "--key",
            "--key car --from " + topic + "x",
            "/realx: ",
            "--key car --from " + topic + " --to " + topic,
            "both read and written",
            "--key car --from " + topic + " --from a.csv",
            "either topics or logs",
            "--key car --from a.csv --to " + topic,
            "--to",
            "--key car --from mqtt://localhost/cars",
            "Kafka",
            "--key car --from " + topic + " --cluster 127.0.0.1:1",
            "--to and --state",
            "--key car --from " + topic + " --savepoint " + folder.resolve("none"),
            "none",
            "--key car --from a.csv --cluster me:" + PASSWORD + "@localhost",
            "HOST:PORT",
            "--key car --from a.csv --cluster 127.0.0.1:" + FreePorts.free(),
            "does not answer");
    Path specification = file("r.verge", "require r: G x > 0");
    for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
      Command fleet = Command.run("fleet", specification, mistake.getKey());
      assertThat(fleet.exit()).as(mistake.getKey()).isEqualTo(2);
      assertThat(fleet.err())
          .contains(mistake.getValue())
          .doesNotContain(PASSWORD, "\tat ", "fault in Verge");
    }
  }
}
