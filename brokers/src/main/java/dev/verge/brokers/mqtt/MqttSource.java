package dev.verge.brokers.mqtt;

import dev.verge.VergeException;
import dev.verge.brokers.Address;
import dev.verge.brokers.Link;
import dev.verge.brokers.Login;
import dev.verge.brokers.News;
import dev.verge.brokers.Source;
import dev.verge.logs.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.jspecify.annotations.Nullable;

/** Subscribes with QoS 1, in a session that the broker keeps while the connection is away. */
public final class MqttSource implements Source {
  private static final String LANE = "mqtt";
  private static final int REFUSED = 0x80;
  private static final long LONGEST_WAIT = 5_000_000_000L;

  private final List<Filter> filters = new ArrayList<>();
  private final Address broker;
  private final Login login;
  private final MqttConnectOptions options;
  private final String name;
  private final @Nullable Journal journal;
  private final Intake intake = new Intake();
  private final Numbering numbering = new Numbering();
  private @Nullable Thread pump;
  private volatile @Nullable Link link;
  private volatile @Nullable Connection newSession;
  private @Nullable Connection latest;
  private long count;

  /** With a journal, the session outlasts the process; its identity must then do so too. */
  public MqttSource(List<Address> addresses, Login login, UUID identity, @Nullable Path journal) {
    for (Address address : addresses) {
      Filter filter = new Filter(address);
      for (Filter other : filters) {
        if (other.overlaps(filter)) {
          throw new VergeException(
              other.address + " and " + address + " overlap, so a message could come twice");
        }
      }
      filters.add(filter);
    }
    broker = addresses.getFirst();
    this.login = login;
    options = Connection.options(broker, login, false);
    name = Connection.name(identity);
    this.journal = journal == null ? null : new Journal(journal);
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
  public void start(News.Listener listener) {
    pump =
        Link.start(
            broker.broker(),
            listener,
            () -> {
              replay(listener);
              link = new Link(broker.broker(), listener, it -> subscribe(it, listener));
              while (true) {
                pass(intake.take(), listener);
              }
            });
  }

  /** Hands over what was acknowledged after the state was saved. */
  private void replay(News.Listener listener) throws InterruptedException {
    List<Packet> batch = new ArrayList<>();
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

  private void subscribe(Link line, News.Listener listener)
      throws IOException, InterruptedException {
    try (Connection connection = Connection.open(broker, options, name, intake::add)) {
      newSession = connection.resumed() ? null : connection;
      int[] qualities = filters.stream().mapToInt(filter -> 1).toArray();
      IMqttToken token =
          connection.client.subscribe(
              filters.stream().map(Filter::text).toArray(String[]::new), qualities);
      token.waitForCompletion();
      int[] granted = token.getGrantedQos();
      for (int index = 0; index < granted.length; index++) {
        if (granted[index] == REFUSED) {
          throw new IOException("it refuses the topic '" + filters.get(index).text() + "'");
        }
      }
      line.up();
      listener.accept(new News.Backlog(false));
      throw new IOException(connection.failure.get());
    } catch (MqttException | ExecutionException e) {
      throw new IOException(e);
    }
  }

  /** A message is acknowledged only once it is in the journal. */
  private void pass(List<Intake.Item> items, News.Listener listener) throws InterruptedException {
    List<Packet> packets = new ArrayList<>();
    long skipped = 0;
    for (Intake.Item item : items) {
      if (!item.from().equals(latest)) {
        latest = item.from();
        numbering.reconnect(!latest.equals(newSession));
      }
      Packet packet = item.packet();
      boolean again = packet.id() > 0 && numbering.repeats(packet) && item.message().isDuplicate();
      skipped += packet.id() > 0 ? numbering.skipped(packet.id()) : 0;
      // Each subscription brings the retained messages, which a resumed session has seen.
      if (!again && (!packet.retained() || item.from().equals(newSession))) {
        packets.add(packet);
      }
    }
    if (journal != null) {
      journal.append(packets);
    }
    items.forEach(item -> item.from().acknowledge(item.message()));
    long since = System.nanoTime();
    deliver(packets, listener);
    long dropped = intake.dropped();
    if (skipped > 0) {
      listener.accept(
          new News.Lost(skipped, "the broker dropped them; its queue may be too short"));
    }
    if (dropped > 0) {
      listener.accept(
          new News.Lost(dropped, "they had QoS 0, and came faster than they were judged"));
    } else if (System.nanoTime() - since > LONGEST_WAIT) {
      listener.accept(new News.Lost(0, "reading was held up, and a broker queues only so many"));
    }
  }

  private void deliver(List<Packet> packets, News.Listener listener) throws InterruptedException {
    List<News.Received> messages = new ArrayList<>();
    for (Packet packet : packets) {
      count++;
      for (Filter filter : filters) {
        Message message = filter.match(packet);
        if (message != null) {
          messages.add(new News.Received(filter.address, message, LANE, count));
        }
      }
    }
    if (!messages.isEmpty()) {
      listener.accept(new News.Messages(messages));
    }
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
      Link.stop(pump);
    }
    Link line = link;
    if (line != null) {
      line.close();
    }
    if (journal != null) {
      journal.close();
    } else if (line != null && line.isUp()) {
      endSession();
    }
  }

  /** The broker would otherwise queue messages for a client that never comes back. */
  private void endSession() {
    MqttConnectOptions clean = Connection.options(broker, login, true);
    clean.setConnectionTimeout(1);
    try {
      Connection.open(broker, clean, name, (from, topic, message) -> {}).close();
    } catch (IOException away) {
      // The session is left to expire.
    }
  }
}
