package dev.verge.logs.messages;

import dev.verge.logs.values.Fault;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** A position in one message's fields. */
final class Cursor {
  private final ByteBuffer bytes;
  private final int origin;
  private final boolean aligned;
  private int position;

  /** Starts at the buffer's position, from which values are aligned to their size if they are. */
  Cursor(ByteBuffer bytes, boolean aligned) {
    this.bytes = bytes;
    this.aligned = aligned;
    origin = bytes.position();
    position = origin;
  }

  ByteBuffer bytes() {
    return bytes;
  }

  int remaining() {
    return bytes.limit() - position;
  }

  /** Moves past a number of values of one size, and returns where they start. */
  int take(int size, long count) {
    int start = aligned && count > 0 ? position + ((origin - position) & (size - 1)) : position;
    if (size * count > bytes.limit() - start) {
      throw new Fault("it is shorter than its definition, or a length in it is wrong");
    }
    position = start + (int) (size * count);
    return start;
  }

  /** Reads the count that stands before a string or sequence. */
  long count() {
    return Integer.toUnsignedLong(bytes.getInt(take(4, 1)));
  }

  /** Reads a number of bytes as text, up to the first zero. */
  String text(long count) {
    int start = bytes.arrayOffset() + take(1, count);
    int length = 0;
    while (length < count && bytes.array()[start + length] != 0) {
      length++;
    }
    return new String(bytes.array(), start, length, StandardCharsets.UTF_8);
  }
}
