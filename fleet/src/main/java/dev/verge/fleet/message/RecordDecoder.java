package dev.verge.fleet.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.brokers.Address;
import dev.verge.fleet.kafka.Decoder;
import dev.verge.logs.Message;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What reading samples and reading reports have in common. */
abstract class RecordDecoder implements Decoder {
  /** A key is in every line of its vehicle, and a broker limits a line's size. */
  static final int LONGEST_KEY = 1_000;

  static final long MILLISECOND = 1_000_000;
  private static final byte[] EMPTY = {};

  final DataOutputSerializer buffer = new DataOutputSerializer(128);
  private final Address address;
  private final boolean keyed;
  private final boolean shared;

  RecordDecoder(Address address, boolean shared) {
    this.address = address;
    this.shared = shared;
    keyed = address.keyed();
  }

  final Message message(ConsumerRecord<byte[], byte[]> record) {
    long stamp = record.timestamp() > Long.MAX_VALUE / MILLISECOND ? -1 : record.timestamp();
    byte[] payload = Objects.requireNonNullElse(record.value(), EMPTY);
    String key = keyed && record.key() != null ? new String(record.key(), UTF_8) : null;
    return new Message(address.topic(), key, stamp * MILLISECOND, payload, false, false);
  }

  /** Under the record's key, so that the vehicle of that name hears of it. */
  final Tuple2<String, byte[]> malformed(ConsumerRecord<byte[], byte[]> record, Fault fault) {
    byte[] key = record.key();
    String text =
        "%s, partition %d, offset %d: %s"
            .formatted(address, record.partition(), record.offset(), fault.reason());
    return wrap(
        shared || key == null || key.length > LONGEST_KEY ? "" : new String(key, UTF_8),
        new Parcel.Trouble(text, true, shared));
  }

  @Override
  public final Tuple2<String, byte[]> trouble(String text, boolean lost) {
    return wrap("", new Parcel.Trouble(text, lost, shared));
  }

  final Tuple2<String, byte[]> wrap(String key, Parcel parcel) {
    buffer.clear();
    try {
      parcel.write(buffer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Tuple2.of(key, buffer.getCopyOfBuffer());
  }
}
