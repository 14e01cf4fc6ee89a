package dev.verge.logs.ulog;

import dev.verge.logs.messages.Shape;
import dev.verge.logs.messages.Shape.Primitive;
import dev.verge.logs.messages.Topic;
import dev.verge.logs.values.Fault;
import java.nio.ByteBuffer;

/** One instance of a topic. The first has the topic's name, and the second is {@code name[1]}. */
final class Series implements Topic {
  private final String type;
  private final int instance;
  private final Formats formats;
  private int stampAt = -1;
  private int stampSize;
  // A stamp of under 64 bits wraps around; this is the last one, with the wraps added.
  private long lastStamp;

  Series(String type, int instance, Formats formats) {
    this.type = type;
    this.instance = instance;
    this.formats = formats;
  }

  @Override
  public String name() {
    return instance == 0 ? type : type + "[" + instance + "]";
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public Layout layout() {
    return new Layout(formats.struct(type, 1), false, true);
  }

  @Override
  public ByteBuffer unwrap(ByteBuffer message) {
    return message;
  }

  /** Starts another pass over the messages. */
  void rewind() {
    lastStamp = 0;
  }

  /** The next message's time in nanoseconds. Stamps count microseconds; one byte, milliseconds. */
  long time(ByteBuffer message) {
    if (stampAt < 0) {
      findStamp();
    }
    if (message.limit() < stampAt + stampSize) {
      throw new Fault("a message is shorter than its definition");
    }
    if (stampSize == Long.BYTES) {
      lastStamp = message.getLong(stampAt);
    } else {
      long stamp =
          stampSize == 4
              ? message.getInt(stampAt)
              : stampSize == 2 ? message.getShort(stampAt) : message.get(stampAt);
      lastStamp += (stamp - lastStamp) & ((1L << (8 * stampSize)) - 1);
    }
    long unit = stampSize == 1 ? 1_000_000 : 1_000;
    if (lastStamp < 0 || lastStamp > Long.MAX_VALUE / unit) {
      throw new Fault("a message's timestamp is out of range");
    }
    return lastStamp * unit;
  }

  private void findStamp() {
    int offset = 0;
    for (Shape.Field field : layout().shape().fields()) {
      if (field.name().equals("timestamp")
          && field.shape() instanceof Primitive primitive
          && primitive.name().contains("INT")) {
        stampAt = offset;
        stampSize = primitive.size();
        return;
      }
      offset += (int) formats.size(field.shape());
    }
    throw new Fault("its definition has no timestamp");
  }
}
