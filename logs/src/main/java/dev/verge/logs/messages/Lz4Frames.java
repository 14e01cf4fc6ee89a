package dev.verge.logs.messages;

import dev.verge.logs.text.PieceStream;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import net.jpountz.xxhash.StreamingXXHash32;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/**
 * Expands LZ4 frames. MCAP's writers let blocks refer to earlier ones, which lz4-java refuses and
 * Commons Compress reads slowly. A frame's checksum of its content is verified, as a ROS 1 bag has
 * no other.
 */
final class Lz4Frames extends PieceStream {
  private static final long MAGIC = 0x184D2204;
  private static final long STORED = 1L << 31;
  private static final int HISTORY = 1 << 16;
  private static final int LEAST_MATCH = 4;
  // The flags of a frame.
  private static final int BLOCK_CHECKSUMS = 0x10;
  private static final int CONTENT_SIZE = 0x08;
  private static final int CONTENT_CHECKSUM = 0x04;

  private final LittleEndianStream in;
  private @Nullable StreamingXXHash32 hash;
  private int flags = -1;
  private int blockSize;
  // The end of the earlier blocks, and then the current one.
  private byte[] window = {};
  private int position;
  private int end;
  // The position in the block that is being expanded.
  private int at;

  Lz4Frames(InputStream frames) {
    in = new LittleEndianStream(frames, 1 << 12);
  }

  /** Frees the checksum's native memory. */
  @Override
  public void close() {
    if (hash != null) {
      hash.close();
      hash = null;
    }
  }

  @Override
  protected @Nullable ByteBuffer nextPiece() throws IOException {
    position = end;
    if (flags >= 0) {
      readBlock();
    } else if (in.atEnd()) {
      return null;
    } else {
      startFrame();
    }
    return ByteBuffer.wrap(window, position, end - position);
  }

  private void startFrame() throws IOException {
    require(in.u32() == MAGIC);
    flags = in.u8();
    // Version 1, with no dictionary.
    require((flags & 0xC3) == 0x40);
    blockSize = 1 << (8 + 2 * ((in.u8() >> 4) & 7));
    in.take((flags & CONTENT_SIZE) != 0 ? 9 : 1);
    hash =
        (flags & CONTENT_CHECKSUM) == 0
            ? null
            : XXHashFactory.fastestInstance().newStreamingHash32(0);
    position = 0;
    end = 0;
  }

  private void readBlock() throws IOException {
    long head = in.u32();
    if (head == 0) {
      if (hash != null && hash.getValue() != (int) in.u32()) {
        throw new Fault("a chunk fails its checksum");
      }
      close();
      flags = -1;
      return;
    }
    require((head & ~STORED) <= blockSize);
    ByteBuffer block = in.slice(head & ~STORED);
    // No byte expands to more than 255.
    int room = (int) Math.min(blockSize, 255L * block.limit());
    if (end + room > window.length) {
      int kept = Math.min(end, HISTORY);
      byte[] next = kept + room > window.length ? new byte[2 * HISTORY + room] : window;
      System.arraycopy(window, end - kept, next, 0, kept);
      window = next;
      end = kept;
      position = kept;
    }
    if ((head & STORED) != 0) {
      require(block.limit() <= window.length - end);
      block.get(window, end, block.limit());
      end += block.limit();
    } else {
      expand(block.array(), block.arrayOffset(), block.arrayOffset() + block.limit());
    }
    if (hash != null) {
      hash.update(window, position, end - position);
    }
    in.take((flags & BLOCK_CHECKSUMS) != 0 ? 4 : 0);
  }

  /** A block alternates literal bytes and copies of earlier ones, and ends with literals. */
  private void expand(byte[] block, int start, int limit) {
    for (at = start; at < limit; ) {
      int token = block[at++] & 0xFF;
      int literals = length(token >> 4, block, limit);
      require(literals <= limit - at && literals <= window.length - end);
      System.arraycopy(block, at, window, end, literals);
      at += literals;
      end += literals;
      if (at < limit) {
        require(limit - at >= 2);
        int distance = (block[at] & 0xFF) | (block[at + 1] & 0xFF) << 8;
        at += 2;
        copyEarlier(distance, LEAST_MATCH + length(token & 15, block, limit));
      }
    }
  }

  private void copyEarlier(int distance, int length) {
    require(distance > 0 && distance <= end && length <= window.length - end);
    // A copy that overlaps its source repeats it, so each round can take twice as much.
    for (int from = end - distance, stop = end + length; end < stop; ) {
      int count = Math.min(end - from, stop - end);
      System.arraycopy(window, from, window, end, count);
      end += count;
    }
  }

  private int length(int nibble, byte[] block, int limit) {
    int length = nibble;
    for (int more = nibble == 15 ? 255 : 0; more == 255; length += more) {
      require(at < limit);
      more = block[at++] & 0xFF;
    }
    return length;
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new Fault("a chunk is not valid LZ4");
    }
  }
}
