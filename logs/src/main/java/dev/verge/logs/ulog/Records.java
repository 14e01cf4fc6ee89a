package dev.verge.logs.ulog;

import dev.verge.logs.messages.Bytes;
import dev.verge.logs.rows.Compressed;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.values.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** One pass over a file's records. Each has a length, a letter for its kind, and a body. */
final class Records implements AutoCloseable {
  /** The low seven bytes of the first word; the eighth is a version that readers need not know. */
  private static final long MAGIC = 0x351201676F4C55L;

  private static final int HEAD = 3;

  private final Bytes in;
  private final Reading reading;
  // Where data was appended after a crash. The record before each may be unfinished.
  private final Deque<Long> appended = new ArrayDeque<>();
  private long start;
  private long end;
  private int kind;

  Records(Path file, Reading reading) throws IOException {
    this.reading = reading;
    in = new Bytes(Compressed.open(file, reading), 1 << 17);
    try {
      if ((in.i64() << 8) >>> 8 != MAGIC) {
        throw new EOFException();
      }
      in.i64();
      end = in.position();
    } catch (EOFException e) {
      in.close();
      throw new Fault("it does not start as a ULog file does");
    }
  }

  /** Moves to the next whole record; false at the end. */
  boolean next() throws IOException {
    try {
      in.skipTo(end);
      while (!in.atEnd()) {
        start = in.position();
        long limit = appended.isEmpty() ? Long.MAX_VALUE : appended.getFirst();
        if (start + HEAD <= limit) {
          end = start + HEAD + in.u16();
          kind = in.u8();
          if (end <= limit) {
            return accept();
          }
        }
        if (start < limit) {
          reading.cutShort("data was appended to an unfinished record at byte " + start);
        }
        in.skipTo(appended.removeFirst());
      }
    } catch (EOFException e) {
      reading.cutShort("it breaks off in the record at byte " + start);
    }
    return false;
  }

  private boolean accept() throws IOException {
    // A card that loses power leaves zeros or stale bytes where the last records should be.
    if (kind > 'z' || !Character.isLetter(kind)) {
      reading.cutShort("what follows byte " + start + " is not a record");
      return false;
    }
    in.require(length());
    if (kind == 'B' && start == 2 * Long.BYTES) {
      readFlags();
    }
    return true;
  }

  private void readFlags() throws IOException {
    ByteBuffer flags = rest(5 * Long.BYTES);
    if ((flags.getLong(8) & ~1) != 0) {
      throw new Fault("it uses a feature of a newer ULog version");
    }
    long previous = end;
    for (int at = 16;
        at < 40 && flags.getLong(8) == 1 && flags.getLong(at) != 0;
        at += Long.BYTES) {
      if (flags.getLong(at) < previous) {
        throw damaged("the offsets of appended data are out of order");
      }
      previous = flags.getLong(at);
      appended.add(previous);
    }
  }

  int kind() {
    return kind;
  }

  long position() {
    return start;
  }

  /** Reads a number of one or two bytes from the body. */
  int number(int size) throws IOException {
    requireLength(size);
    return size == 1 ? in.u8() : in.u16();
  }

  /** The rest of the body, which must have some least length. */
  ByteBuffer rest(int least) throws IOException {
    requireLength(least);
    return in.slice(length());
  }

  String text() throws IOException {
    return StandardCharsets.UTF_8.decode(rest(0)).toString();
  }

  Fault damaged(String cause) {
    return new Fault("it is damaged at byte " + start + ": " + cause);
  }

  private void requireLength(int least) {
    if (length() < least) {
      throw damaged("a record is too short");
    }
  }

  private int length() {
    return (int) (end - in.position());
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
