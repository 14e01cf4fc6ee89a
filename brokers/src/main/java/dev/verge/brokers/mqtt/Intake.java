package dev.verge.brokers.mqtt;

import dev.verge.logs.Message;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.eclipse.paho.client.mqttv3.MqttMessage;

/** The messages between the client's thread and the one that passes them on. */
final class Intake {
  private static final int MOST_BYTES = 8 << 20;
  private static final int BATCH_BYTES = 256 << 10;
  private static final int OVERHEAD = 192;

  // Stamps start from the calendar, and go on by a clock that cannot be set.
  private final long origin =
      Instant.EPOCH.until(Instant.now(), ChronoUnit.NANOS) - System.nanoTime();
  private final Deque<Item> items = new ArrayDeque<>();
  private long bytes;
  private long dropped;

  record Item(Connection from, MqttMessage message, Packet packet) {}

  /** When full, it waits if the message has QoS 1, and otherwise drops and counts it. */
  synchronized void add(Connection from, String topic, MqttMessage message)
      throws InterruptedException {
    if (message.getPayload().length > Message.LONGEST) {
      // Enough is kept for it to be refused as too long.
      message.setPayload(Arrays.copyOf(message.getPayload(), Message.LONGEST + 1));
    }
    while (bytes > MOST_BYTES) {
      if (message.getQos() == 0) {
        dropped++;
        return;
      }
      wait();
    }
    if (message.getQos() > 0 && from.failure.isDone()) {
      return; // it comes again, and that copy may be here already
    }
    int id = message.getQos() == 0 ? 0 : message.getId();
    long stamp = origin + System.nanoTime();
    Packet packet = new Packet(topic, message.getPayload(), id, message.isRetained(), stamp);
    items.add(new Item(from, message, packet));
    bytes += size(packet);
    notifyAll();
  }

  /** Waits for one message, and never for more. */
  synchronized List<Item> take() throws InterruptedException {
    while (items.isEmpty()) {
      wait();
    }
    List<Item> taken = new ArrayList<>();
    for (long before = bytes; !items.isEmpty() && before - bytes < BATCH_BYTES; ) {
      taken.add(items.remove());
      bytes -= size(taken.getLast().packet);
    }
    notifyAll();
    return taken;
  }

  /** How many were dropped since this was last asked. */
  synchronized long dropped() {
    long count = dropped;
    dropped = 0;
    return count;
  }

  private static long size(Packet packet) {
    return (long) packet.payload().length + packet.topic().length() + OVERHEAD;
  }
}
