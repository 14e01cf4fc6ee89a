package dev.verge.logs.messages;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.clock.ClockUse;
import dev.verge.logs.LogOptions;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a time, such as {@code header/stamp}, from one topic's messages. */
final class StampReader {
  // What ROS, protobuf and Foxglove call the two parts of a time.
  private static final List<String> SECONDS = List.of("sec", "secs", "seconds");
  private static final List<String> NANOS = List.of("nanosec", "nsec", "nsecs", "nanos");

  private final MessageDecoder decoder;
  private final RowBlock parts;

  StampReader(BagTopic topic, String field) {
    String prefix = ColumnHeading.fold(topic.name()) + "/" + ColumnHeading.fold(field) + "/";
    List<MessageField> leaves = topic.leaves(1, List.of(prefix + "sec"));
    MessageField seconds = find(leaves, prefix, SECONDS);
    MessageField nanos = find(leaves, prefix, NANOS);
    if (seconds == null || nanos == null) {
      throw new Fault(
          "--time needs a field of seconds and nanoseconds, such as header.stamp, in each topic in"
              + " use, and "
              + Fault.quote(topic.name())
              + " has none called "
              + Fault.quote(field));
    }
    decoder = topic.decoder(Map.of(0, seconds, 1, nanos));
    List<Signal> inputs =
        List.of(
            Signal.ofColumn(seconds.name(), Type.REAL), Signal.ofColumn(nanos.name(), Type.REAL));
    ReadRequest request = new ReadRequest(inputs, ClockUse.ORDER, LogOptions.defaults());
    parts = new ReadSession(topic.name(), request, ReadSession.Mode.RECORDED).newRows(1);
  }

  private static @Nullable MessageField find(
      List<MessageField> leaves, String prefix, List<String> names) {
    return leaves.stream()
        .filter(
            leaf ->
                names.stream()
                    .anyMatch(name -> ColumnHeading.fold(leaf.name()).equals(prefix + name)))
        .findFirst()
        .orElse(null);
  }

  /** The time in nanoseconds. */
  long read(ByteBuffer message) {
    int row = parts.add(1);
    decoder.decode(message, parts, row);
    double seconds = parts.slot(0).has(row) ? parts.slot(0).real(row) : Double.NaN;
    double nanos = parts.slot(1).has(row) ? parts.slot(1).real(row) : Double.NaN;
    parts.dropLast();
    if (!(seconds >= 0 && seconds < 0x1p32 && nanos >= 0 && nanos < 0x1p32)) {
      throw new Fault("its stamp is missing or out of range");
    }
    return ((long) seconds) * TimeParser.SECOND + (long) nanos;
  }
}
