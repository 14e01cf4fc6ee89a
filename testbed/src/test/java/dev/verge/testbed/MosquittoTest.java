package dev.verge.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs with {@code -Dmosquitto=PROGRAM}; {@code mosquitto_passwd} must be on the PATH. */
@EnabledIfSystemProperty(named = "mosquitto", matches = ".+")
class MosquittoTest extends MqttContract {
  private Process server;

  @Override
  void startBroker() throws Exception {
    String passwords = home.resolve("passwords").toString();
    new ProcessBuilder("mosquitto_passwd", "-c", "-b", passwords, "car", PASSWORD)
        .start()
        .waitFor();
    List<String> settings =
        List.of(
            "user " + System.getProperty("user.name"),
            "persistence true",
            "persistence_location " + home + "/",
            "allow_anonymous true",
            "password_file " + passwords,
            "listener " + tlsPort + " 127.0.0.1",
            "cafile " + certificates.certificate(),
            "certfile " + certificates.certificate(),
            "keyfile " + certificates.key(),
            "require_certificate true",
            "listener " + port + " 127.0.0.1");
    Path file = Files.write(home.resolve("mosquitto.conf"), settings);
    server =
        new ProcessBuilder(System.getProperty("mosquitto"), "-c", file.toString())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("mosquitto.log").toFile())
            .start();
    while (!isListening()) {
      assertThat(server.isAlive()).as(Files.readString(home.resolve("mosquitto.log"))).isTrue();
      Thread.sleep(20);
    }
  }

  private boolean isListening() {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  void stopBroker() throws InterruptedException {
    server.destroy();
    server.waitFor();
  }

  /** Moquette does not mark retained messages as such. */
  @Test
  void aRetainedValueCountsOnceAndARetainedEventNever() throws Exception {
    client.publish("kept/x", "5".getBytes(UTF_8), 1, true);
    client.publish("kept/alarm", "1".getBytes(UTF_8), 1, true);
    String spec = file(SUM + "input alarm: event\nrequire calm: G !alarm");
    String[] words = {spec, "--json", "--all", "--count=1", "--from=" + broker + "kept/+", state()};
    try (Watch watch = Watch.start(words)) {
      assertThat(watch.exit()).as(watch.err()).isZero();
      assertThat(watch.out()).contains("\"total\":5}");
    }
    try (Watch watch = Watch.start(words).ready()) {
      publish("kept/x", 1);
      assertThat(watch.await("\"total\":6}").exit()).isEqualTo(4);
    }
  }

  @Test
  void messagesThatAFullQueueDroppedAreMissed() throws Exception {
    String[] words = {file(SUM), "--json", "--all", "--from=" + broker + "full/x", state()};
    Watch.start(words).ready().stop();
    for (int x = 1; x <= 1_100; x++) {
      publish("full/x", x);
    }
    try (Watch watch = Watch.start(words).await(total(1_000))) {
      publish("full/x", 1);
      watch.await("messages went missing");
    }
  }

  @Override
  boolean keepsMessagesInFlight() {
    return true;
  }
}
