package dev.verge.logs.parquet;

import dev.verge.logs.values.Fault;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file's bytes, and how much they may expand to. */
final class ParquetBytes implements Closeable {
  /** The most bytes in a page or a footer. */
  static final int LARGEST = 1 << 30;

  private static final long FREE_BYTES = 128L << 20;
  private static final long MOST_RATIO = 2_000;
  private static final int MAGIC = 4;

  /** The JDK reads through a native buffer of the size that is asked for. */
  private static final int LONGEST_READ = 1 << 18;

  private final FileChannel channel;
  private final long size;
  private long expanded;

  ParquetBytes(Path path) throws IOException {
    size = Files.size(path);
    channel = FileChannel.open(path);
  }

  long size() {
    return size;
  }

  ThriftStruct footer() {
    String magic = "";
    long length = 0;
    if (size >= 3 * MAGIC) {
      ByteCursor tail = read(size - 2 * MAGIC, 2 * MAGIC, new byte[0]);
      length = tail.unsigned(Integer.BYTES);
      magic = new String(tail.copy(MAGIC), StandardCharsets.US_ASCII);
    }
    if (!magic.equals("PAR1")) {
      throw new Fault(
          magic.equals("PARE")
              ? "it is encrypted"
              : "it has no Parquet footer: it is cut short, still being written, or not Parquet");
    }
    return new ThriftStruct(read(size - 2 * MAGIC - length, length, new byte[0]));
  }

  /** Reads into a buffer, or into a new one if that is too small. Any thread may do so. */
  ByteCursor read(long start, long length, byte[] buffer) {
    if (start < 0 || length < 0 || length > Math.min(LARGEST, size - start)) {
      throw ByteCursor.damaged("a part of it claims more bytes than the file has, or than 1 GB");
    }
    byte[] bytes = withRoom(buffer, (int) length);
    try {
      for (int done = 0, count; done < length; done += count) {
        int most = (int) Math.min(length - done, LONGEST_READ);
        count = channel.read(ByteBuffer.wrap(bytes, done, most), start + done);
        if (count < 0) {
          throw new EOFException("it has become shorter");
        }
      }
    } catch (IOException e) {
      throw new Fault("cannot be read: " + e.getMessage());
    }
    return new ByteCursor(bytes, 0, (int) length);
  }

  /** The buffer if it is large enough, or else an empty one with a little to spare. */
  static byte[] withRoom(byte[] buffer, int length) {
    return buffer.length >= length + ByteCursor.SLACK
        ? buffer
        : new byte[length + length / 16 + ByteCursor.SLACK];
  }

  /** Counts bytes that are about to be expanded. */
  void expand(long bytes) {
    expanded += bytes;
    if (bytes > LARGEST) {
      throw new Fault("a page claims " + bytes + " bytes, and the limit is 1 GB");
    }
    if (expanded - FREE_BYTES > MOST_RATIO * size) {
      throw new Fault("it claims to expand to over " + MOST_RATIO + " times its size");
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
