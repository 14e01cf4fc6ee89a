package dev.verge.logs.text;

import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into blocks of whole lines. A live stream's block is whatever has arrived. */
public final class BlockSplitter implements AutoCloseable {
  /** The most bytes in one row. */
  public static final int LONGEST_ROW = 16 << 20;

  private static final int FIRST_SIZE = 1 << 16;

  private final InputStream in;
  private final ReadSession reading;
  private final int size;
  private final Deque<byte[]> spare = new ArrayDeque<>();
  // The start of a line that has not ended yet.
  private byte[] buffer = new byte[FIRST_SIZE + Ascii.SLACK];
  private int filled;
  private boolean afterReturn;
  private boolean ended;
  private @Nullable TextBlock returned;

  /** Takes a stream that has been through {@link #decode}. */
  public BlockSplitter(InputStream in, ReadSession reading) {
    this.in = in;
    this.reading = reading;
    // A survey fills a slot for every column, however few a line has.
    size = reading.mode() == ReadSession.Mode.SURVEY ? FIRST_SIZE / 2 : 4 * FIRST_SIZE;
  }

  /**
   * Text as UTF-8 with no byte-order mark. A mark comes before the encoding that is named, if any.
   * It waits for no more than the first line.
   */
  public static InputStream decode(InputStream raw, @Nullable String encoding) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, 3);
    byte[] start = in.readNBytes(1);
    if (start.length == 1
        && (start[0] & 0xFE) == 0xFE
        && (encoding == null || !encoding.startsWith("UTF-32"))) {
      in.unread(start);
      return new TranscodedStream(in, StandardCharsets.UTF_16);
    }
    if (start.length == 1 && (start[0] & 0xFF) == 0xEF) {
      byte[] rest = in.readNBytes(2);
      if (Arrays.equals(rest, new byte[] {(byte) 0xBB, (byte) 0xBF})) {
        return in;
      }
      in.unread(rest);
    }
    in.unread(start);
    return encoding == null ? in : new TranscodedStream(in, Charset.forName(encoding));
  }

  /**
   * The next lines, or null at the end.
   *
   * @throws Fault if a line is too long
   */
  public @Nullable TextBlock next() {
    TextBlock block = returned;
    returned = null;
    while (block == null && !ended) {
      block = read();
    }
    return block;
  }

  /** The first character that is not white space, left unread; -1 if none comes soon. */
  public int firstCharacter() {
    TextBlock top = next();
    if (top == null) {
      return -1;
    }
    for (TextBlock more;
        top.firstCharacter() < 0 && top.length() < FIRST_SIZE && (more = next()) != null; ) {
      top = top.join(more);
    }
    putBack(top);
    return top.firstCharacter();
  }

  /** Makes these lines the next ones. */
  public void putBack(TextBlock block) {
    returned = block.length() == 0 ? null : block;
  }

  /** Takes back the memory of a block that nothing refers to any more. */
  void recycle(TextBlock block) {
    if (block.bytes().length == size + Ascii.SLACK) {
      spare.push(block.bytes());
    }
  }

  private @Nullable TextBlock read() {
    int start = filled;
    boolean broken = fill();
    int from = afterReturn && filled > 0 && buffer[0] == '\n' ? 1 : 0;
    int cut = filled;
    while (cut > start && !Ascii.isLineEnd(buffer[cut - 1])) {
      cut--;
    }
    cut = cut > start ? cut : 0;
    boolean unterminated = ended && !broken && cut < filled;
    if (unterminated) {
      buffer[filled++] = '\n';
      cut = filled;
    }
    if (cut == 0) {
      return null;
    }
    afterReturn = cut == filled && buffer[cut - 1] == '\r';
    byte[] bytes = buffer;
    filled -= cut;
    if (reading.mode() == ReadSession.Mode.LIVE) {
      bytes = Arrays.copyOf(buffer, cut + Ascii.SLACK);
      System.arraycopy(buffer, cut, buffer, 0, filled);
    } else if (!ended) {
      boolean fits = filled < size && !spare.isEmpty();
      buffer = fits ? spare.pop() : new byte[Math.max(size, 2 * filled) + Ascii.SLACK];
      System.arraycopy(bytes, cut, buffer, 0, filled);
    }
    return from == cut ? null : new TextBlock(bytes, from, cut, ended, unterminated);
  }

  /** Reads more, and returns whether compressed data broke off. */
  private boolean fill() {
    if (filled >= LONGEST_ROW) {
      throw new Fault("the line is longer than " + (LONGEST_ROW >> 20) + " MB");
    }
    if (filled + Ascii.SLACK + 1 >= buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * buffer.length);
    }
    int capacity = buffer.length - Ascii.SLACK - 1;
    try {
      do {
        int count = in.read(buffer, filled, capacity - filled);
        ended = count < 0;
        filled += Math.max(0, count);
      } while (!ended && filled < capacity && reading.mode() != ReadSession.Mode.LIVE);
      return false;
    } catch (EOFException e) {
      reading.cutShort("the compressed data breaks off");
      ended = true;
      return true;
    } catch (IOException e) {
      throw reading.error(e);
    }
  }

  @Override
  public void close() {
    reading.close(in);
  }
}
