package dev.verge.brokers.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.VergeException;
import dev.verge.brokers.Address;
import dev.verge.brokers.Carrier;
import dev.verge.brokers.Login;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.paho.client.mqttv3.IMqttActionListener;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;

/** Publishes with QoS 1. Nothing is retained: an old action must not reach a new subscriber. */
public final class MqttCarrier implements Carrier {
  private static final Pattern SPECIAL = Pattern.compile("[/+#%$\\p{C}]|\\{");

  private final Address address;
  private final Connection connection;

  private MqttCarrier(Address address, Connection connection) {
    this.address = address;
    this.connection = connection;
  }

  public static Opener opener(Address address, Login login) {
    if (address.topic().matches("(?s).*[+#\\p{Cc}].*")) {
      throw new VergeException(address + ": a topic that is written to has no wildcards");
    }
    MqttConnectOptions options = Connection.options(address, login, true);
    String name = Connection.name(UUID.randomUUID());
    return () ->
        new MqttCarrier(address, Connection.open(address, options, name, (from, topic, in) -> {}));
  }

  /** Text as one level of a topic, with whatever means something there spelt as in a URL. */
  static String level(String text) {
    HexFormat percents = HexFormat.of().withPrefix("%").withUpperCase();
    return SPECIAL
        .matcher(text)
        .replaceAll(it -> Matcher.quoteReplacement(percents.formatHex(it.group().getBytes(UTF_8))));
  }

  @Override
  public void send(Letter letter, Runnable confirmed) {
    String topic =
        address
            .topic()
            .replace(Address.ACTION, level(letter.action()))
            .replace(Address.KEY, level(letter.key()));
    IMqttActionListener outcome =
        new IMqttActionListener() {
          @Override
          public void onSuccess(IMqttToken token) {
            confirmed.run();
          }

          @Override
          public void onFailure(IMqttToken token, Throwable cause) {
            connection.connectionLost(cause);
          }
        };
    try {
      connection.client.publish(topic, letter.payload(), 1, false, null, outcome);
    } catch (MqttException e) {
      connection.connectionLost(e);
    } catch (IllegalArgumentException badTopic) {
      connection.failure.complete(badTopic);
    }
  }

  @Override
  public CompletableFuture<Exception> failure() {
    return connection.failure;
  }

  @Override
  public void close() {
    connection.close();
  }
}
