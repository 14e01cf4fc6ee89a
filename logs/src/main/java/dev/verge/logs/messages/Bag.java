package dev.verge.logs.messages;

import dev.verge.logs.rows.Extent;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A recording of messages on topics. Faults in it are thrown with no file name. */
public interface Bag extends Closeable {
  List<BagTopic> topics();

  /** A time that no message goes below. */
  default long earliest() {
    return Long.MIN_VALUE;
  }

  /** The span and size of the whole recording, on any topic. It is known after {@link #select}. */
  Extent extent();

  /** The same, or else what the messages up to the last one read have shown of it. */
  default Extent extentSoFar() {
    return extent();
  }

  /** Starts to read the messages on some of the {@link #topics}. It is called once. */
  void select(List<BagTopic> topics) throws IOException;

  /** The next of those messages, in the order stored; null at the end. */
  @Nullable Message next() throws IOException;

  /** For each of a file's ids whose topic is selected, that topic's position among them. */
  static <I> Map<I, Integer> positions(Map<I, ? extends BagTopic> topics, List<BagTopic> selected) {
    Map<BagTopic, Integer> order = new HashMap<>();
    selected.forEach(topic -> order.put(topic, order.size()));
    Map<I, Integer> positions = new HashMap<>();
    topics.forEach(
        (id, topic) -> {
          Integer position = order.get(topic);
          if (position != null) {
            positions.put(id, position);
          }
        });
    return positions;
  }

  /**
   * One message.
   *
   * @param topic a position among the selected topics
   * @param bytes valid until the next message is read
   * @param settled a time that no later message goes below
   */
  record Message(int topic, long time, ByteBuffer bytes, long settled) {}
}
