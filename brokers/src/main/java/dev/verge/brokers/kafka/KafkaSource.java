package dev.verge.brokers.kafka;

import dev.verge.VergeException;
import dev.verge.brokers.BrokerAddress;
import dev.verge.brokers.BrokerEvent;
import dev.verge.brokers.BrokerLogin;
import dev.verge.brokers.MessageSource;
import dev.verge.brokers.ReconnectingLink;
import dev.verge.logs.BrokerMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the committed records of every partition of some topics. It joins no consumer group and
 * commits no offset: the caller keeps the offsets with the state that they belong to.
 */
public final class KafkaSource implements MessageSource {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final long PROBE_EVERY = 2_000_000_000;

  private final Map<String, BrokerAddress> topics = new LinkedHashMap<>();
  private final Set<BrokerAddress> fromStart;
  private final Map<String, Object> settings;
  private final Map<TopicPartition, PartitionMerger.Lane> lanes = new LinkedHashMap<>();
  // The offset after the last record fetched.
  private final Map<String, Long> offsets = new HashMap<>();
  private @Nullable ReconnectingLink link;
  private volatile boolean catchingUp;
  // The offsets at which it will have caught up.
  private @Nullable Map<TopicPartition, Long> goal;

  /** A topic that has no position is read from its end, unless it is among {@code fromStart}. */
  public KafkaSource(
      List<BrokerAddress> addresses, Set<BrokerAddress> fromStart, BrokerLogin login) {
    for (BrokerAddress address : addresses) {
      if (topics.put(address.kafkaTopic(), address) != null) {
        throw new VergeException(address + " is named twice");
      }
    }
    this.fromStart = fromStart;
    settings = new HashMap<>(KafkaSettings.of(addresses.getFirst(), login));
    settings.put("isolation.level", "read_committed");
    settings.put("auto.offset.reset", "none");
    settings.put("allow.auto.create.topics", false);
    settings.put("metadata.max.age.ms", 5_000);
    settings.put("fetch.max.wait.ms", 100);
    settings.put("fetch.max.bytes", 4 << 20);
    settings.put("max.poll.records", 2_000);
  }

  @Override
  public void prepare(Map<String, Long> positions, boolean resumed) {
    offsets.putAll(positions);
  }

  @Override
  public void start(BrokerEvent.Listener listener) {
    String broker = topics.values().iterator().next().broker();
    link =
        new ReconnectingLink(
            broker, listener, failure -> false, connection -> connect(connection, listener));
  }

  private void connect(ReconnectingLink connection, BrokerEvent.Listener listener)
      throws IOException, InterruptedException {
    Consumer<byte[], byte[]> consumer = null;
    try {
      consumer =
          new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
      probe(consumer, listener);
      connection.up();
      follow(consumer, listener);
    } catch (InterruptException e) {
      throw new InterruptedException();
    } catch (TimeoutException e) {
      throw new IOException("it has not answered for " + PATIENCE.toSeconds() + " s");
    } catch (KafkaException e) {
      throw new IOException(e);
    } finally {
      if (consumer != null) {
        boolean interrupted = Thread.interrupted();
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
  }

  private void follow(Consumer<byte[], byte[]> consumer, BrokerEvent.Listener listener)
      throws IOException, InterruptedException {
    boolean wasBehind = true;
    listener.accept(new BrokerEvent.Backlog(true));
    for (long probed = System.nanoTime(); ; ) {
      try {
        keep(consumer.poll(Duration.ofMillis(wasBehind ? 10 : 100)));
      } catch (OffsetOutOfRangeException e) {
        consumer.seekToBeginning(e.partitions());
        listener.accept(
            new BrokerEvent.Lost(0, "records of " + e.partitions() + " were deleted unread"));
      }
      boolean behind = false;
      for (var lane : lanes.entrySet()) {
        lane.getValue().behind = consumer.currentLag(lane.getKey()).orElse(1) > 0;
        behind |= lane.getValue().behind;
      }
      List<BrokerEvent.Received> next = PartitionMerger.take(lanes.values());
      for (; !next.isEmpty(); next = PartitionMerger.take(lanes.values())) {
        listener.accept(new BrokerEvent.Messages(next));
      }
      if (behind != wasBehind) {
        wasBehind = behind;
        listener.accept(new BrokerEvent.Backlog(behind));
      }
      if (catchingUp && hasCaughtUp(consumer)) {
        catchingUp = false;
        listener.accept(new BrokerEvent.CaughtUp());
      }
      consumer.resume(consumer.paused());
      consumer.pause(lanes.keySet().stream().filter(it -> lane(it).isFull()).toList());
      if (System.nanoTime() - probed > PROBE_EVERY) {
        probe(consumer, listener);
        probed = System.nanoTime();
      }
    }
  }

  @Override
  public void catchUp() {
    catchingUp = true;
  }

  private boolean hasCaughtUp(Consumer<byte[], byte[]> consumer) {
    goal = goal == null ? consumer.endOffsets(consumer.assignment(), PATIENCE) : goal;
    return goal.entrySet().stream()
        .allMatch(
            end ->
                consumer.position(end.getKey(), PATIENCE) >= end.getValue()
                    && !lane(end.getKey()).holdsBefore(end.getValue()));
  }

  private void keep(ConsumerRecords<byte[], byte[]> records) {
    for (TopicPartition partition : records.partitions()) {
      BrokerAddress address = Objects.requireNonNull(topics.get(partition.topic()));
      boolean keyed = address.keyed();
      String name = partition.toString();
      PartitionMerger.Lane lane = lane(partition);
      for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
        BrokerMessage message = KafkaRecords.message(record, partition.topic(), keyed);
        if (message != null) {
          lane.add(new BrokerEvent.Received(address, message, name, record.offset() + 1));
        }
      }
      offsets.put(name, records.records(partition).getLast().offset() + 1);
    }
  }

  /** Takes on new partitions, and fails if a leader is away: a consumer would wait in silence. */
  private void probe(Consumer<byte[], byte[]> consumer, BrokerEvent.Listener listener)
      throws IOException, InterruptedException {
    Set<TopicPartition> all = new LinkedHashSet<>(lanes.keySet());
    for (String topic : topics.keySet()) {
      List<PartitionInfo> partitions = consumer.partitionsFor(topic, PATIENCE);
      if (partitions.isEmpty()) {
        throw new IOException("it has no topic '" + topic + "'");
      }
      partitions.forEach(it -> all.add(new TopicPartition(topic, it.partition())));
    }
    Map<TopicPartition, Long> ends = consumer.endOffsets(all, PATIENCE);
    List<TopicPartition> added =
        all.stream().filter(it -> !consumer.assignment().contains(it)).toList();
    if (added.isEmpty()) {
      return;
    }
    Map<TopicPartition, Long> starts = consumer.beginningOffsets(added, PATIENCE);
    boolean first = offsets.isEmpty();
    Map<String, Long> fresh = new HashMap<>();
    consumer.assign(all);
    for (TopicPartition partition : added) {
      boolean atEnd = first && !fromStart.contains(topics.get(partition.topic()));
      Long offset = offsets.get(partition.toString());
      if (offset == null) {
        offset = Objects.requireNonNull((atEnd ? ends : starts).get(partition));
        fresh.put(partition.toString(), offset);
      }
      consumer.seek(partition, offset);
      lane(partition).behind = true;
    }
    offsets.putAll(fresh);
    listener.accept(new BrokerEvent.Positions(fresh));
  }

  private PartitionMerger.Lane lane(TopicPartition partition) {
    return lanes.computeIfAbsent(partition, unused -> new PartitionMerger.Lane());
  }

  @Override
  public void close() {
    if (link != null) {
      link.close();
    }
  }
}
