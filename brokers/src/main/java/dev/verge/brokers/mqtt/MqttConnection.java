package dev.verge.brokers.mqtt;

import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import dev.verge.brokers.BrokerLogin;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One connection to a broker. It is not used again once it has broken. */
abstract sealed class MqttConnection implements PacketTap.Reader, AutoCloseable
    permits Mqtt5Connection, Mqtt3Connection {
  final CompletableFuture<Exception> failure = new CompletableFuture<>();
  final PacketTap tap;
  private final ReceiveQueue intake;
  private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();

  MqttConnection(ReceiveQueue intake) {
    this.intake = intake;
    tap = new PacketTap(this);
    var unused = failure.thenRun(intake::wake);
  }

  /** Completes with whether the broker still had the session. */
  abstract CompletableFuture<Boolean> connect(BrokerLogin login);

  /** Subscribes with QoS 1, and waits for the broker's consent. */
  abstract void subscribe(List<String> filters) throws IOException, InterruptedException;

  /** Asks for a {@link LossDetector#MARKER}, which may never come. */
  abstract void requestMarker();

  /** Publishes with QoS 1. It waits while the client has no room. */
  abstract CompletableFuture<?> publish(String topic, byte[] payload);

  abstract CompletableFuture<?> disconnect();

  /** Lets this connection hear how its client fares. */
  final MqttClientBuilder attach(MqttClientBuilder client) {
    return client
        .addConnectedListener(context -> tap.install(context.getClientConfig()))
        .addDisconnectedListener(context -> failure.complete(new IOException(context.getCause())));
  }

  @Override
  public final void published(Mqtt5Publish message, int id, boolean duplicate, boolean stored) {
    byte[] payload = message.getPayloadAsBytes();
    boolean doubtful = payload.length == 0 && !tap.hasIdentifiers();
    String topic = message.getTopic().toString();
    ReceivedPacket packet = intake.stamp(topic, payload, id, stored || doubtful);
    boolean clearing = message.isRetain() && payload.length == 0;
    intake.add(new ReceiveQueue.Publication(this, packet, duplicate, clearing));
  }

  @Override
  public final void answered() {
    intake.add(new ReceiveQueue.Pong(this, System.nanoTime()));
  }

  final MqttConnection open(BrokerLogin login) throws IOException, InterruptedException {
    try {
      boolean present = await(connect(login));
      resumed.complete(present);
      return this;
    } catch (IOException | InterruptedException e) {
      close();
      throw e;
    } finally {
      resumed.complete(true);
    }
  }

  /** Whether the broker still had the session. */
  final boolean resumed() {
    return resumed.join();
  }

  /** Waits for the broker's answer, for as long as the connection lasts. */
  final <T> T await(CompletableFuture<T> answer) throws IOException, InterruptedException {
    try {
      CompletableFuture.anyOf(answer, failure).get();
      if (answer.isDone()) {
        return answer.get();
      }
      throw new IOException(failure.get());
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  /** Sends a ping after so many milliseconds. Its answer is an {@link ReceiveQueue.Pong}. */
  final void ping(long delay) {
    tap.ping(delay);
  }

  /** If the connection has broken, the messages will come again. */
  final void acknowledge(List<Integer> ids) {
    tap.acknowledge(ids);
  }

  /** A reason code, as "not authorized". */
  static String words(Enum<?> code) {
    return code.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  static IOException refusal(String filter) {
    return new IOException("it refuses the topic '" + filter + "'");
  }

  @Override
  public final void close() {
    failure.complete(new IOException("closed"));
    boolean interrupted = Thread.interrupted();
    try {
      disconnect().get(2, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException broken) {
      tap.hangUp();
    } catch (InterruptedException e) {
      tap.hangUp();
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
