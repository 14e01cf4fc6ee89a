package dev.verge.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.paho.client.mqttv3.MqttClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What holds of {@code watch} with any MQTT broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MqttContract extends BrokerTest {
  final int port = Ports.free();
  final int tlsPort = Ports.free();
  final String broker = "mqtt://127.0.0.1:" + port + "/";
  Path home;
  Certificates certificates;
  MqttClient client;

  /** Starts with what it has persisted. Its TLS port asks for a certificate. */
  abstract void startBroker() throws Exception;

  abstract void stopBroker() throws Exception;

  /** Whether a message that it has sent, and not had acknowledged, outlasts any restart. */
  abstract boolean keepsMessagesInFlight();

  @BeforeAll
  void open(@TempDir Path home) throws Exception {
    this.home = home;
    certificates = Certificates.make(home);
    start();
  }

  private void start() throws Exception {
    startBroker();
    String name = UUID.randomUUID().toString().substring(0, 8);
    client = new MqttClient("tcp://127.0.0.1:" + port, name, new MemoryPersistence());
    MqttConnectOptions options = new MqttConnectOptions();
    options.setMaxInflight(1_000);
    options.setKeepAliveInterval(0);
    client.connect(options);
  }

  @AfterAll
  void stop() throws Exception {
    client.disconnect(0);
    client.close();
    stopBroker();
  }

  void publish(String topic, Object payload) throws MqttException {
    client.publish(topic, payload.toString().getBytes(UTF_8), 1, false);
  }

  private void publish(String topic, int from, int to) throws MqttException {
    for (int x = from; x <= to; x++) {
      publish(topic, x);
    }
  }

  private BlockingQueue<String> subscribe(String filter) throws MqttException {
    BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    client.subscribe(
        filter, 1, (topic, it) -> seen.add(topic + " " + new String(it.getPayload(), UTF_8)));
    return seen;
  }

  @Test
  void aStatechartNeedsNoGlueAndMissesItsDeadlineInSilence() throws Exception {
    BlockingQueue<String> actions = subscribe("do/#");
    try (Watch watch =
        Watch.start(
                "../examples/response/response.verge",
                "--from=" + broker + "robots/{key}/+",
                "--to=" + broker + "do/{key}/{action}")
            .ready()) {
      publish("robots/r1/camera", "no input reads this");
      publish("robots/r1/request", "");
      assertThat(actions.take())
          .startsWith("do/r1/report_timeout {\"time\":")
          .endsWith(
              "\"key\":\"r1\",\"silence\":true,\"name\":\"report_timeout\",\"arguments\":[0]}");
      assertThat(watch.stop()).isEqualTo(1);
      assertThat(watch.err())
          .contains("for the input 'response'")
          .doesNotContain("bad message", "--key");
    }
  }

  @Test
  void severalTopicsFeedOneRunAndABadMessageIsNoPass() throws Exception {
    String[] words = {
      "-f",
      "G speed < gap",
      "--json",
      "--all",
      "--count=3",
      "--clock=log",
      "--from=" + broker + "two/speed",
      "--from=" + broker + "two/radar"
    };
    try (Watch watch = Watch.start(words).ready()) {
      publish("two/speed", 5);
      publish("two/radar", "{\"gap\": 9}");
      publish("two/speed", 6);
      assertThat(watch.exit()).as(watch.err()).isZero();
    }
    try (Watch watch = Watch.start(words).ready()) {
      publish("two/speed", 5);
      publish("two/speed", "fast");
      publish("two/radar", "{\"gap\": 9}");
      assertThat(watch.exit()).isEqualTo(4);
      assertThat(watch.lines()).hasSize(2);
      assertThat(watch.err()).contains("a bad message on 'two/speed'", "fast");
    }
  }

  @Test
  void aKeyStaysOneLevelOfATopic() throws Exception {
    BlockingQueue<String> lines = subscribe("said/#");
    try (Watch watch =
        Watch.start(
                "-f",
                "G v < 9",
                "--key=car",
                "--count=1",
                "--from=" + broker + "odd",
                "--to=" + broker + "said/{key}")
            .ready()) {
      publish("odd", "{\"car\": \"$a/#+%\\u0000{action}é\", \"v\": 1}");
      assertThat(lines.take()).startsWith("said/%24a%2F%23%2B%25%00%7Baction}é {");
      assertThat(watch.exit()).isZero();
    }
  }

  @Test
  void contextReportsComeFromATopicAndOutlastARestart() throws Exception {
    String spec =
        file("input place: text\ninput limit from context \"limit\" at place\noutput l = limit");
    String[] words = {
      spec,
      "--json",
      "--all",
      "--count=1",
      state(),
      "--from=" + broker + "where",
      "--context-from=" + broker + "road/{key}"
    };
    try (Watch watch = Watch.start(words).ready()) {
      publish("road/a", "{\"tag\": \"limit\", \"value\": 30}");
      publish("road/b", "{\"tag\": \"limit\", \"value\": 50}");
      publish("road/b", "{\"tag\": \"limit\", \"value\": \"low\"}");
      watch.await("'low' is no value");
      publish("where", "{\"place\": \"a\"}");
      watch.await("\"l\":30").exit();
    }
    try (Watch watch = Watch.start(words).ready()) {
      publish("where", "{\"place\": \"b\"}");
      watch.await("\"l\":50");
    }
  }

  @Test
  void aRestartOfTheBrokerLosesNothingThatItPersistedAndIsNoPass() throws Exception {
    assumeTrue(keepsMessagesInFlight());
    String spec = file(SUM);
    String[] words = {spec, "--json", "--all", "--clock=log", "--from=" + broker + "b/x", state()};
    try (Watch watch = Watch.start(words).ready()) {
      publish("b/x", 1, 50);
      watch.await(total(50));
    }
    // These wait at the broker, and are still being delivered when it stops for the second time.
    publish("b/x", 51, 400);
    stop();
    start();
    try (Watch watch = Watch.start(words).ready().await(total(51))) {
      stop();
      watch.await("was lost");
      start();
      publish("b/x", 401, 450);
      assertThat(watch.await(total(450)).stop()).isEqualTo(4);
      assertThat(watch.lines()).hasSize(400);
    }
  }

  @Test
  void aWatchdogFiresWhileTheBrokerIsAwayAndItsActionWaits() throws Exception {
    String spec =
        file(
            "input beat: event\nmachine m { initial a\n a -> b when beat\n b -> c after 2s\n error c }\non violated(m): halt()");
    try (Watch watch =
        Watch.start(spec, "--json", "--from=" + broker + "beat", "--to=" + broker + "halt")
            .ready()) {
      publish("beat", "");
      watch.await("writing to").await("currently_satisfied");
      stop();
      try {
        watch.await("\"halt\"").await("held back").await("was lost");
      } finally {
        start();
      }
      while (watch.err().split("writing to", -1).length < 3) {
        Thread.sleep(10);
      }
      // It would be 2 if the action had not arrived.
      assertThat(watch.stop()).isEqualTo(1);
      assertThat(watch.out()).contains("\"silence\":true");
    }
  }

  @Test
  void aKilledWatchLosesNoMessageAndCountsNoneTwice() throws Exception {
    String[] words = {
      file(SUM), "--json", "--all", "--clock=log", "--from=" + broker + "k/x", state()
    };
    try (Watch watch = Watch.spawn(Map.of(), words).ready()) {
      publish("k/x", 1, 200);
      watch.await(total(keepsMessagesInFlight() ? 100 : 200));
    }
    int last = keepsMessagesInFlight() ? 600 : 200;
    publish("k/x", 201, last);
    try (Watch watch = Watch.spawn(Map.of(), words).ready()) {
      if (last > 250) {
        watch.await(total(250));
      }
    }
    try (Watch watch = Watch.start(words).ready()) {
      publish("k/x", last + 1);
      watch.await(total(last + 1));
    }
  }

  @Test
  void aRestartBeforeTheFirstMessageIsNoPass() throws Exception {
    String[] words = {"-f", "G x > 0", "--count=1", "--from=" + broker + "early/x", state()};
    Watch.spawn(Map.of(), words).ready().close();
    try (Watch watch = Watch.start(words).ready()) {
      publish("early/x", 1);
      assertThat(watch.exit()).isEqualTo(4);
      assertThat(watch.err()).contains("was restarted");
    }
  }

  @Test
  void tlsVerifiesTheCertificateAndTheHostName() throws Exception {
    String both = certificates.trust() + certificates.identity();
    String secure = "--from=mqtts://127.0.0.1:" + tlsPort + "/safe/x";
    try (Watch watch =
        Watch.start("-f", "G x > 0", "--count=1", secure, credentials(PASSWORD, both)).ready()) {
      publish("safe/x", 1);
      assertThat(watch.exit()).isZero();
      assertThat(watch.out() + watch.err()).doesNotContain("hunter2");
    }
    assertTlsRefusals(secure, certificates, "cannot connect");
  }
}
