package dev.verge.brokers.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.verge.VergeException;
import dev.verge.brokers.DurableFiles;
import dev.verge.logs.BrokerMessage;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The messages that have been acknowledged, on disk until a saved state covers them. A broker sends
 * only a few messages ahead of their acknowledgements, so those cannot wait for the next state.
 *
 * <p>A record is a length, its complement, a checksum, and a numbered {@link ReceivedPacket}. The
 * file is set aside when it has grown, in place of the one before, once that is covered.
 */
final class MessageJournal implements AutoCloseable {
  private static final int ROLL_BYTES = 1 << 20;
  private static final int HEAD = 3 * Integer.BYTES;

  private final Path current;
  private final Path previous;
  private @Nullable FileChannel channel;
  private long next;
  private long firstInCurrent;
  private volatile long covered;

  /** Takes a record that was found on disk. */
  @FunctionalInterface
  interface Reader {
    void accept(long number, ReceivedPacket packet) throws InterruptedException;
  }

  MessageJournal(Path file) {
    current = file;
    previous = file.resolveSibling(file.getFileName() + ".old");
  }

  /** Checks, and changes nothing, that the records from a number on are all there. */
  void check(long from) throws InterruptedException {
    scan(from, (number, packet) -> {});
  }

  /** Reads every record, and goes on after the last. One that was half written is dropped. */
  void open(long from, Reader reader) throws InterruptedException {
    long length = scan(from, reader);
    covered = from;
    try {
      channel = FileChannel.open(current, CREATE, WRITE).truncate(length).position(length);
      DurableFiles.syncFolder(current);
    } catch (IOException e) {
      throw DurableFiles.cannot("write", current, e);
    }
  }

  /** Starts empty, for a state that is new. */
  void clear() {
    try {
      Files.deleteIfExists(previous);
      Files.deleteIfExists(current);
    } catch (IOException e) {
      throw DurableFiles.cannot("delete", current, e);
    }
  }

  private long scan(long from, Reader reader) throws InterruptedException {
    next = -1;
    read(previous, from, reader);
    firstInCurrent = next;
    long length = read(current, from, reader);
    next = Math.max(0, next);
    if (next < from) {
      throw damaged(current);
    }
    return length;
  }

  private long read(Path file, long from, Reader reader) throws InterruptedException {
    if (!Files.exists(file)) {
      return 0;
    }
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      for (long length = 0; ; ) {
        ByteBuffer head = ByteBuffer.wrap(in.readNBytes(HEAD));
        int size = head.limit() < HEAD ? 0 : head.getInt();
        if (size != 0 && (head.getInt() != ~size || size < 0 || size > 2 * BrokerMessage.LONGEST)) {
          throw damaged(file);
        }
        byte[] body = in.readNBytes(size);
        if (size == 0 || body.length < size) {
          return length;
        }
        ByteBuffer fields = ByteBuffer.wrap(body);
        long number = head.getInt() == DurableFiles.checksum(body) ? fields.getLong() : -1;
        if (number < 0 || (next < 0 ? number > from : number != next)) {
          throw damaged(file);
        }
        reader.accept(number, decode(fields));
        next = number + 1;
        length += HEAD + size;
      }
    } catch (IOException e) {
      throw DurableFiles.cannot("read", file, e);
    }
  }

  /** Adds records, which are on the disk when it returns. */
  void append(List<ReceivedPacket> packets) {
    try {
      FileChannel out = Objects.requireNonNull(channel);
      if (out.position() > ROLL_BYTES && covered >= firstInCurrent) {
        out.close();
        DurableFiles.move(current, previous);
        out = FileChannel.open(current, CREATE, WRITE);
        channel = out;
        DurableFiles.syncFolder(current);
        firstInCurrent = next;
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream records = new DataOutputStream(bytes);
      for (ReceivedPacket packet : packets) {
        byte[] body = encode(next++, packet);
        records.writeInt(body.length);
        records.writeInt(~body.length);
        records.writeInt(DurableFiles.checksum(body));
        records.write(body);
      }
      DurableFiles.write(out, bytes.toByteArray());
    } catch (IOException e) {
      throw DurableFiles.cannot("write", current, e);
    }
  }

  /** Says that the records before a number are no longer needed. */
  void cover(long number) {
    covered = number;
  }

  private static byte[] encode(long number, ReceivedPacket packet) {
    byte[] topic = packet.topic().getBytes(UTF_8);
    return ByteBuffer.allocate(
            2 * Long.BYTES + 2 * Character.BYTES + 1 + topic.length + packet.payload().length)
        .putLong(number)
        .putLong(packet.stamp())
        .putChar((char) packet.id())
        .put((byte) (packet.retained() ? 1 : 0))
        .putChar((char) topic.length)
        .put(topic)
        .put(packet.payload())
        .array();
  }

  private static ReceivedPacket decode(ByteBuffer fields) {
    long stamp = fields.getLong();
    int id = fields.getChar();
    boolean retained = fields.get() != 0;
    byte[] topic = new byte[fields.getChar()];
    byte[] payload = new byte[fields.get(topic).remaining()];
    fields.get(payload);
    return new ReceivedPacket(new String(topic, UTF_8), payload, id, retained, stamp);
  }

  private static VergeException damaged(Path file) {
    return new VergeException(
        file + ": the messages that belong to the state are damaged or missing");
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw DurableFiles.cannot("write", current, e);
    }
  }
}
