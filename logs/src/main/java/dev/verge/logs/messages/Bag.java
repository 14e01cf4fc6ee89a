package dev.verge.logs.messages;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A recording of messages on topics. Faults in it are thrown with no file name. */
public interface Bag extends AutoCloseable {
  List<Topic> topics();

  /** A time that no message goes below. */
  long earliest();

  /** Starts to read the messages on some of the {@link #topics}. It is called once. */
  void select(List<Topic> topics) throws IOException;

  /** The next of those messages, in the order stored; null at the end. */
  @Nullable Message next() throws IOException;

  @Override
  void close() throws IOException;

  /**
   * One message.
   *
   * @param topic a position among the selected topics
   * @param bytes valid until the next message is read
   * @param settled a time that no later message goes below
   */
  record Message(int topic, long time, ByteBuffer bytes, long settled) {}
}
