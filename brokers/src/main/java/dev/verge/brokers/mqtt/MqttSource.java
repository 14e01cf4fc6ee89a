package dev.verge.brokers.mqtt;

import dev.verge.VergeException;
import dev.verge.brokers.BrokerAddress;
import dev.verge.brokers.BrokerEvent;
import dev.verge.brokers.BrokerLogin;
import dev.verge.brokers.MessageSource;
import dev.verge.brokers.ReconnectingLink;
import dev.verge.logs.BrokerMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Subscribes with QoS 1, in a session that the broker keeps while the connection is away. */
public final class MqttSource implements MessageSource {
  private static final String LANE = "mqtt";

  private final List<TopicFilter> filters = new ArrayList<>();
  private final BrokerAddress broker;
  private final Connector connector;
  private final @Nullable MessageJournal journal;
  private final ReceiveQueue intake = new ReceiveQueue();
  private final PacketIdTracker numbering = new PacketIdTracker();
  private @Nullable Thread pump;
  private volatile @Nullable ReconnectingLink link;
  private volatile boolean catchingUp;
  private @Nullable LossDetector detector;
  private long count;

  /** With a journal, the session outlasts the process; its identity must then do so too. */
  public MqttSource(
      List<BrokerAddress> addresses, BrokerLogin login, UUID identity, @Nullable Path journal) {
    for (BrokerAddress address : addresses) {
      TopicFilter filter = new TopicFilter(address);
      for (TopicFilter other : filters) {
        if (other.overlaps(filter)) {
          throw new VergeException(
              other.address + " and " + address + " overlap, so a message could come twice");
        }
      }
      filters.add(filter);
    }
    broker = addresses.getFirst();
    Connector.Session session =
        journal == null ? Connector.Session.BRIEF : Connector.Session.LASTING;
    connector = new Connector(broker, login, identity, session);
    this.journal = journal == null ? null : new MessageJournal(journal);
  }

  @Override
  public void prepare(Map<String, Long> positions, boolean resumed) throws InterruptedException {
    count = positions.getOrDefault(LANE, 0L);
    if (journal != null && resumed) {
      journal.check(count);
    } else if (journal != null) {
      journal.clear();
    }
  }

  @Override
  public void start(BrokerEvent.Listener listener) {
    pump =
        ReconnectingLink.start(
            broker.broker(),
            listener,
            () -> {
              replay(listener);
              link =
                  new ReconnectingLink(
                      broker.broker(),
                      listener,
                      connector::mayBeTakeover,
                      it -> subscribe(it, listener));
              while (true) {
                pass(intake.take(), listener);
              }
            });
  }

  /** Hands over what was acknowledged after the state was saved. */
  private void replay(BrokerEvent.Listener listener) throws InterruptedException {
    List<ReceivedPacket> batch = new ArrayList<>();
    long from = count;
    if (journal != null) {
      journal.open(
          from,
          (number, packet) -> {
            numbering.repeats(packet);
            if (number >= from) {
              batch.add(packet);
            }
            if (batch.size() == 1_000 || packet.payload().length > 1_000) {
              deliver(batch, listener);
              batch.clear();
            }
          });
    }
    deliver(batch, listener);
  }

  private void subscribe(ReconnectingLink line, BrokerEvent.Listener listener)
      throws IOException, InterruptedException {
    try (MqttConnection connection = connector.connect(intake)) {
      connection.subscribe(filters.stream().map(TopicFilter::text).toList());
      connection.answered(); // which starts the pings
      line.up();
      listener.accept(new BrokerEvent.Backlog(false));
      throw new IOException(connection.failure.get());
    } catch (ExecutionException e) {
      throw new IOException(e);
    }
  }

  /**
   * A message is acknowledged only once it is in the journal. A loss is told before the messages
   * around it, with which the watch may end.
   */
  private void pass(List<ReceiveQueue.Item> items, BrokerEvent.Listener listener)
      throws InterruptedException {
    List<ReceivedPacket> packets = new ArrayList<>();
    Map<MqttConnection, List<Integer>> ids = new HashMap<>();
    for (ReceiveQueue.Item item : items) {
      LossDetector losses = detector(item.from(), listener);
      if (item instanceof ReceiveQueue.Publication message) {
        ReceivedPacket packet = message.packet();
        boolean again = packet.id() > 0 && numbering.repeats(packet) && message.duplicate();
        // Each subscription may bring the retained messages, which a resumed session has seen.
        boolean stored = packet.retained() && packet.payload().length > 0;
        boolean seen = again || (stored && message.from().resumed());
        if (losses.count(packet) && !seen && !message.clearing()) {
          packets.add(packet);
        }
        if (packet.id() > 0) {
          ids.computeIfAbsent(message.from(), unused -> new ArrayList<>()).add(packet.id());
        }
      }
    }
    if (journal != null && !packets.isEmpty()) {
      journal.append(packets);
    }
    ids.forEach(MqttConnection::acknowledge);
    long dropped = intake.dropped();
    if (dropped > 0) {
      listener.accept(
          new BrokerEvent.Lost(dropped, "they had QoS 0, and came faster than they were judged"));
    }
    deliver(packets, listener);
    for (ReceiveQueue.Item item : items) {
      if (item instanceof ReceiveQueue.Pong pong
          && detector != null
          && detector.watches(item.from())) {
        detector.answered(pong.arrival(), catchingUp);
      }
    }
  }

  private LossDetector detector(MqttConnection connection, BrokerEvent.Listener listener) {
    if (detector == null || !detector.watches(connection)) {
      numbering.reconnect(connection.resumed());
      detector = new LossDetector(connection, numbering, listener);
    }
    return detector;
  }

  private void deliver(List<ReceivedPacket> packets, BrokerEvent.Listener listener)
      throws InterruptedException {
    List<BrokerEvent.Received> messages = new ArrayList<>();
    for (ReceivedPacket packet : packets) {
      count++;
      for (TopicFilter filter : filters) {
        BrokerMessage message = filter.match(packet);
        if (message != null) {
          messages.add(new BrokerEvent.Received(filter.address, message, LANE, count));
        }
      }
    }
    if (!messages.isEmpty()) {
      listener.accept(new BrokerEvent.Messages(messages));
    }
  }

  @Override
  public void catchUp() {
    catchingUp = true;
  }

  @Override
  public void release(Map<String, Long> positions) {
    if (journal != null) {
      journal.cover(positions.getOrDefault(LANE, 0L));
    }
  }

  @Override
  public void close() {
    if (pump != null) {
      ReconnectingLink.stop(pump);
    }
    ReconnectingLink line = link;
    if (line != null) {
      line.close();
    }
    if (journal != null) {
      journal.close();
    }
  }
}
