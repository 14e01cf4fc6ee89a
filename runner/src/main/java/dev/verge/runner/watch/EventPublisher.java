package dev.verge.runner.watch;

import dev.verge.Report.RaisedAction;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.brokers.BrokerAddress;
import dev.verge.brokers.BrokerEvent;
import dev.verge.brokers.BrokerLogin;
import dev.verge.brokers.Credentials;
import dev.verge.brokers.MessageSender;
import dev.verge.brokers.Outbox;
import dev.verge.brokers.foxglove.FoxgloveSender;
import dev.verge.brokers.kafka.KafkaSender;
import dev.verge.brokers.mqtt.MqttSender;
import dev.verge.runner.report.JsonLine;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.StepEvents;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends moments to a topic as JSON, or only their actions if the topic names those. */
public final class EventPublisher implements AutoCloseable {
  private final BrokerAddress address;
  private final MessageSender.Opener opener;
  private final boolean actionsOnly;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final JsonWriter json;
  private final JsonLine line;
  private volatile @Nullable Outbox outbox;

  public EventPublisher(
      BrokerAddress address, Credentials credentials, Specification specification, boolean keyed)
      throws IOException {
    this.address = address;
    actionsOnly = address.topic().contains(BrokerAddress.ACTION);
    if (address.keyed() && !keyed) {
      throw new VergeException(address + " has {key}, but the stream has no keys");
    }
    if (actionsOnly && specification.actions().isEmpty()) {
      throw new VergeException(address + " has {action}, but the specification raises none");
    }
    BrokerLogin login = credentials.of(address);
    opener =
        switch (address.protocol()) {
          case KAFKA -> KafkaSender.opener(address, login, specification.actions());
          case MQTT -> MqttSender.opener(address, login);
          case FOXGLOVE -> FoxgloveSender.opener(address, login, specification.actions());
        };
    json = new JsonWriter(bytes);
    line = new JsonLine(json, keyed);
  }

  void start(TaskQueue inbox, StreamFaults trouble) {
    BrokerEvent.Listener listener =
        news -> {
          if (news instanceof BrokerEvent.Failed(Throwable cause)) {
            inbox.fail(cause);
          } else if (news instanceof BrokerEvent.Down(String cause)) {
            trouble.note("messages for " + address + " are held back: " + cause);
          } else {
            trouble.note("writing to " + address);
          }
        };
    outbox = new Outbox(address, opener, listener);
  }

  Outbox outbox() {
    return Objects.requireNonNull(outbox);
  }

  long unconfirmed() {
    return outbox == null ? 0 : outbox().unconfirmed();
  }

  void write(StepEvents moment) throws IOException {
    if (actionsOnly) {
      for (RaisedAction action : moment.actions()) {
        line.write(moment, action);
        post(moment.key(), action.name());
      }
    } else {
      line.write(moment);
      post(moment.key(), "");
    }
  }

  private void post(String key, String action) throws IOException {
    json.flush();
    outbox().post(new MessageSender.Letter(key, action, bytes.toByteArray()));
    bytes.reset();
  }

  @Override
  public void close() {
    if (outbox != null) {
      outbox.close();
    }
  }
}
