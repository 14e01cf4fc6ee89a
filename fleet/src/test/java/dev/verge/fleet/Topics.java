package dev.verge.fleet;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes to a broker's topics, and reads them. */
public final class Topics implements AutoCloseable {
  private final String server;
  private final KafkaProducer<String, String> producer;

  public Topics(String server) {
    this.server = server;
    Map<String, Object> settings =
        Map.of("bootstrap.servers", server, "linger.ms", "0", "batch.size", "262144");
    producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  /** Starts to send a record, with a timestamp unless that is null. */
  @SuppressWarnings("FutureReturnValueIgnored") // What is lost is missed by whoever reads it.
  public void send(String topic, String key, Long millis, String value) {
    producer.send(new ProducerRecord<>(topic, null, millis, key, value));
  }

  public void publish(String topic, String key, List<String> values) {
    values.forEach(value -> send(topic, key, null, value));
    flush();
  }

  public void publish(String topic, List<Traffic.Row> rows) {
    rows.forEach(row -> send(topic, row.car(), null, row.json()));
    flush();
  }

  public void flush() {
    producer.flush();
  }

  /** A consumer from the first record, of those that are committed or of all. */
  public KafkaConsumer<String, String> consumer(String topic, boolean committed) {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            server,
            "isolation.level",
            committed ? "read_committed" : "read_uncommitted",
            "fetch.max.wait.ms",
            "20",
            "auto.offset.reset",
            "earliest");
    var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    consumer.assign(
        producer.partitionsFor(topic).stream()
            .map(it -> new TopicPartition(topic, it.partition()))
            .toList());
    return consumer;
  }

  /** What a topic holds now. */
  public List<String> read(String topic, boolean committed) {
    List<String> values = new ArrayList<>();
    try (var consumer = consumer(topic, committed)) {
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        consumer.poll(Duration.ofMillis(20)).forEach(record -> values.add(record.value()));
      }
    }
    return values;
  }

  /** All that is committed, once every transaction that has written to the topic has ended. */
  public List<String> settled(String topic) throws Exception {
    try (var committed = consumer(topic, true);
        var all = consumer(topic, false)) {
      Command.until(
          () -> committed.endOffsets(all.assignment()).equals(all.endOffsets(all.assignment())));
    }
    return read(topic, true);
  }

  public List<JsonObject> lines(String topic) throws Exception {
    return settled(topic).stream().map(Command::json).toList();
  }

  @Override
  public void close() {
    producer.close();
  }
}
