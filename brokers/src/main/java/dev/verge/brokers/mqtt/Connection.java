package dev.verge.brokers.mqtt;

import dev.verge.brokers.Address;
import dev.verge.brokers.Carrier;
import dev.verge.brokers.Login;
import dev.verge.brokers.Login.Setting;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.eclipse.paho.client.mqttv3.IMqttDeliveryToken;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttCallback;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/** One connection to a broker. It is not used again once it has broken. */
final class Connection implements MqttCallback, AutoCloseable {
  private static final int PATIENCE_SECONDS = 15;
  private static final int KEEP_ALIVE_SECONDS = 10;

  final MqttAsyncClient client;
  final CompletableFuture<Exception> failure = new CompletableFuture<>();
  private final Receiver receiver;
  private boolean resumed;

  /** Takes a message, which it must acknowledge itself. */
  @FunctionalInterface
  interface Receiver {
    void accept(Connection from, String topic, MqttMessage message) throws InterruptedException;
  }

  /** Connects. The broker forgets a clean session when its connection ends. */
  static Connection open(
      Address address, MqttConnectOptions options, String name, Receiver receiver)
      throws IOException {
    Connection connection = null;
    try {
      connection = new Connection(address, name, receiver);
      IMqttToken token = connection.client.connect(options);
      token.waitForCompletion(2_000L * options.getConnectionTimeout());
      connection.resumed = token.getSessionPresent();
      return connection;
    } catch (MqttException e) {
      if (connection != null) {
        connection.close();
      }
      throw new IOException(e);
    }
  }

  private Connection(Address address, String name, Receiver receiver) throws MqttException {
    this.receiver = receiver;
    String server = (address.tls() ? "ssl://" : "tcp://") + address.servers().getFirst();
    client = new MqttAsyncClient(server, name, new MemoryPersistence());
    client.setManualAcks(true);
    client.setCallback(this);
  }

  static MqttConnectOptions options(Address address, Login login, boolean clean) {
    MqttConnectOptions options = new MqttConnectOptions();
    options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
    options.setCleanSession(clean);
    options.setConnectionTimeout(PATIENCE_SECONDS);
    options.setKeepAliveInterval(KEEP_ALIVE_SECONDS);
    // The client counts a message as in flight for a moment after it has been confirmed.
    options.setMaxInflight(2 * Carrier.WINDOW);
    login.get(Setting.USERNAME).ifPresent(options::setUserName);
    login.get(Setting.PASSWORD).ifPresent(password -> options.setPassword(password.toCharArray()));
    if (address.tls()) {
      options.setSocketFactory(Tls.sockets(login));
      options.setHttpsHostnameVerificationEnabled(true);
    }
    return options;
  }

  /** A client's name that every broker takes: at most 23 letters and digits. */
  static String name(UUID identity) {
    return "verge"
        + Long.toHexString(identity.getMostSignificantBits() ^ identity.getLeastSignificantBits());
  }

  /** Whether the broker still had the session. */
  boolean resumed() {
    return resumed;
  }

  /** If the connection has broken, the message will come again. */
  synchronized void acknowledge(MqttMessage message) {
    try {
      if (!failure.isDone()) {
        client.messageArrivedComplete(message.getId(), message.getQos());
      }
    } catch (MqttException e) {
      connectionLost(e);
    }
  }

  @Override
  public void connectionLost(Throwable cause) {
    failure.complete(new IOException(cause));
  }

  @Override
  public void messageArrived(String topic, MqttMessage message) throws InterruptedException {
    receiver.accept(this, topic, message);
  }

  @Override
  public void deliveryComplete(IMqttDeliveryToken token) {}

  @Override
  public synchronized void close() {
    failure.complete(new IOException("closed"));
    boolean interrupted = Thread.interrupted();
    try {
      try {
        client.disconnect(0).waitForCompletion(1_000);
      } catch (MqttException broken) {
        client.disconnectForcibly(0, 1, false);
      }
      client.close(true);
    } catch (MqttException gone) {
      // Nothing is left to release.
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
