package dev.verge.brokers.mqtt;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.MqttClientSslConfig;
import com.hivemq.client.mqtt.MqttClientTransportConfig;
import com.hivemq.client.mqtt.exceptions.ConnectionClosedException;
import com.hivemq.client.mqtt.exceptions.ConnectionFailedException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import com.hivemq.client.mqtt.mqtt5.message.connect.connack.Mqtt5ConnAckReasonCode;
import dev.verge.brokers.BrokerAddress;
import dev.verge.brokers.BrokerLogin;
import dev.verge.brokers.PemTls;
import dev.verge.brokers.ReconnectingLink;
import io.reactivex.schedulers.Schedulers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Makes one client's connections, in MQTT 5 unless the broker turns that down at the first. */
final class Connector {
  private static final int PATIENCE_SECONDS = 15;
  static final int KEEP_ALIVE_SECONDS = 10;

  /** How long the broker keeps subscriptions, and queues messages, for a client that is away. */
  enum Session {
    NONE,
    /** Long enough to reconnect, and not once it is closed. MQTT 3.1.1 has no such session. */
    BRIEF,
    LASTING
  }

  private enum Version {
    UNKNOWN,
    MQTT_5,
    MQTT_3
  }

  private final BrokerLogin login;
  private final String name;
  private final Session session;
  private final MqttClientTransportConfig transport;
  private Version version = Version.UNKNOWN;

  Connector(BrokerAddress address, BrokerLogin login, UUID identity, Session session) {
    this.login = login;
    this.session = session;
    // A name that every broker takes: at most 23 letters and digits.
    long bits = identity.getMostSignificantBits() ^ identity.getLeastSignificantBits();
    name = "verge" + Long.toHexString(bits);
    String server = address.servers().getFirst();
    int colon = server.lastIndexOf(':');
    String host = server.substring(0, colon).replaceAll("[\\[\\]]", "");
    int port = Integer.parseInt(server.substring(colon + 1));
    transport =
        MqttClientTransportConfig.builder()
            .serverAddress(InetSocketAddress.createUnresolved(host, port))
            .sslConfig(address.tls() ? settings(new PemTls(login)) : null)
            .socketConnectTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
            .mqttConnectTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
            .build();
  }

  /** The client checks the host name too. */
  private static MqttClientSslConfig settings(PemTls tls) {
    return MqttClientSslConfig.builder()
        .trustManagerFactory(tls.trust())
        .keyManagerFactory(tls.keys())
        .handshakeTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .build();
  }

  MqttConnection connect(ReceiveQueue intake) throws IOException, InterruptedException {
    if (version != Version.MQTT_3) {
      try {
        MqttConnection connection = new Mqtt5Connection(client(), session, intake).open(login);
        version = Version.MQTT_5;
        return connection;
      } catch (IOException e) {
        if (version == Version.MQTT_5 || !mayLackVersion5(e)) {
          throw e;
        }
      }
    }
    MqttConnection connection = new Mqtt3Connection(client(), session, intake).open(login);
    version = Version.MQTT_3;
    return connection;
  }

  /** An old broker says that it does not know the version, or just hangs up. */
  private static boolean mayLackVersion5(IOException failure) {
    return ReconnectingLink.causes(failure)
        .noneMatch(
            cause ->
                cause instanceof ConnectionFailedException
                    || (cause instanceof Mqtt5ConnAckException refusal
                        && refusal.getMqttMessage().getReasonCode()
                            != Mqtt5ConnAckReasonCode.UNSUPPORTED_PROTOCOL_VERSION));
  }

  /** A broker may hang up on a restarted watch while it still puts the last connection away. */
  boolean mayBeTakeover(IOException failure) {
    return session == Session.LASTING
        && ReconnectingLink.causes(failure).anyMatch(ConnectionClosedException.class::isInstance);
  }

  /** Each connection has a thread of its own, which also runs its callbacks and may be held up. */
  private MqttClientBuilder client() {
    Thread.Builder thread = Thread.ofPlatform().name(name).daemon();
    return MqttClient.builder()
        .identifier(name)
        .transportConfig(transport)
        .executorConfig()
        .nettyExecutor(thread::start)
        .nettyThreads(1)
        .applicationScheduler(Schedulers.from(Runnable::run))
        .applyExecutorConfig();
  }
}
