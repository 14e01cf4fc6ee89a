package dev.verge.logs.mcap;

import dev.verge.logs.messages.BagTopic;
import dev.verge.logs.messages.EarliestTimeAhead;
import dev.verge.logs.messages.LittleEndianStream;
import dev.verge.logs.ros.MsgLibrary;
import dev.verge.logs.rows.Extent;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a first pass tells of a file: its channels, and where its messages lie in time. */
final class McapIndex {
  /** Most of a pass that enters no chunk is skipped, so it reads little at a time. */
  private static final int BUFFER = 1 << 12;

  private static final int MOST_DISTINCT_INDEXES = 4_000;

  private final MsgLibrary library;
  private final Map<Integer, Schema> schemas = new HashMap<>();
  private final Map<Integer, BagTopic> channels = new TreeMap<>();
  private final EarliestTimeAhead horizon = new EarliestTimeAhead();
  // The channels in the chunk at each position, from the index after it.
  private final Map<Long, BitSet> indexes = new HashMap<>();
  private final Map<BitSet, BitSet> distinctIndexes = new HashMap<>();
  private final Extent.Counter counter = new Extent.Counter();
  private final List<McapChecksum> checksums = new ArrayList<>();
  private final Map<Integer, Long> listed = new HashMap<>();
  private @Nullable Extent statistics;
  private long textBytes;
  private boolean hasChunks;
  private boolean hasSummary;
  private boolean whole;

  @SuppressWarnings("ArrayRecordComponent")
  private record Schema(String type, String encoding, byte[] data) {}

  private McapIndex(MsgLibrary library) {
    this.library = library;
  }

  /**
   * Opens chunks only if no summary at the file's end repeats their channels and counts their
   * messages.
   */
  static McapIndex of(Path file, MsgLibrary library, ReadSession reading) throws IOException {
    McapIndex quick = new McapIndex(library).scan(file, reading, false);
    for (McapChecksum checksum : quick.checksums) {
      checksum.verify(file, reading.aside());
    }
    boolean summarised =
        quick.whole && quick.hasSummary && quick.statistics != null && !quick.channels.isEmpty();
    return summarised || !quick.hasChunks
        ? quick
        : new McapIndex(library).scan(file, reading, true);
  }

  /** By the messages, if the pass saw them all, and else by the summary. */
  Extent extent() {
    return statistics == null ? counter.extent() : statistics;
  }

  Map<Integer, BagTopic> channels() {
    return channels;
  }

  /** How many messages the summary says that some channels have; zero if it does not say. */
  long listedOn(BitSet some) {
    return some.stream().mapToLong(channel -> listed.getOrDefault(channel, 0L)).sum();
  }

  EarliestTimeAhead horizon() {
    return horizon;
  }

  /** Whether the chunk at a position is known to have messages only on these channels. */
  boolean hasOnly(long position, BitSet some) {
    BitSet index = whole ? indexes.get(position) : null;
    return index != null && index.stream().allMatch(some::get);
  }

  private McapIndex scan(Path file, ReadSession reading, boolean deep) throws IOException {
    try (RecordWalker walk = new RecordWalker(file, reading.aside(), deep ? 1 << 16 : BUFFER)) {
      try {
        long chunk = -1;
        BitSet index = new BitSet();
        for (RecordFrame frame; (frame = walk.next()) != null; ) {
          if (frame.kind() != RecordFrame.MESSAGE_INDEX && !index.isEmpty()) {
            if (distinctIndexes.size() < MOST_DISTINCT_INDEXES) {
              indexes.put(chunk, distinctIndexes.computeIfAbsent(index, same -> same));
            }
            index = new BitSet();
          }
          chunk = frame.kind() == RecordFrame.CHUNK ? frame.start() : chunk;
          visit(frame, walk, index, deep);
        }
        whole = true;
      } catch (IOException | Fault failure) {
        walk.stop(failure);
      }
    }
    return this;
  }

  private void visit(RecordFrame frame, RecordWalker walk, BitSet index, boolean deep)
      throws IOException {
    LittleEndianStream in = walk.in();
    switch (frame.kind()) {
      case RecordFrame.SCHEMA -> {
        int id = in.u16();
        if (!schemas.containsKey(id)) {
          count(frame.end() - frame.start());
          schemas.put(id, new Schema(frame.text(in), frame.text(in), frame.bytes(in)));
        }
      }
      case RecordFrame.CHANNEL -> {
        int id = in.u16();
        if (!channels.containsKey(id)) {
          count(frame.end() - frame.start());
          Schema schema = schemas.getOrDefault(in.u16(), new Schema("", "", new byte[0]));
          count(schema.data.length);
          channels.put(
              id,
              ChannelTopics.of(
                  frame.text(in),
                  schema.type,
                  frame.text(in),
                  schema.encoding,
                  schema.data,
                  library));
        }
      }
      case RecordFrame.MESSAGE -> {
        in.take(6);
        long time = RecordFrame.time(in);
        horizon.add(walk.position(), time);
        counter.add(time);
      }
      case RecordFrame.CHUNK -> {
        hasChunks = true;
        McapChunk.Head head = McapChunk.Head.read(frame, in);
        if (deep) {
          walk.enter(head);
        } else if (head.size() > 0) {
          horizon.add(frame.start(), head.earliest());
        }
      }
      case RecordFrame.MESSAGE_INDEX -> index.set(in.u16());
      case RecordFrame.CHUNK_INDEX -> hasSummary = true;
      case RecordFrame.STATISTICS -> readStatistics(frame, in, hasChunks && !deep);
      case RecordFrame.DATA_END -> {
        if (checksums.isEmpty()) {
          checksums.add(new McapChecksum("data section", 0, frame.start(), in.u32()));
        }
      }
      case RecordFrame.FOOTER -> {
        long summary = in.i64();
        in.i64();
        // With no summary, the checksum covers the footer alone, which then says nothing.
        checksums.add(
            new McapChecksum("summary", summary, in.position(), summary == 0 ? 0 : in.u32()));
      }
      default -> {}
    }
  }

  private void readStatistics(RecordFrame frame, LittleEndianStream in, boolean forExtent)
      throws IOException {
    long messages = in.i64();
    in.take(18);
    Extent stated = new Extent(RecordFrame.time(in), RecordFrame.time(in), messages);
    statistics = forExtent && messages > 0 ? stated : null;
    ByteBuffer counts = ByteBuffer.wrap(frame.bytes(in)).order(ByteOrder.LITTLE_ENDIAN);
    while (counts.remaining() >= Character.BYTES + Long.BYTES) {
      listed.put((int) counts.getChar(), counts.getLong());
    }
  }

  private void count(long bytes) {
    textBytes += bytes;
    if (textBytes > LittleEndianStream.LARGEST / 2) {
      throw new Fault(
          "its definitions take more than " + (LittleEndianStream.LARGEST >> 21) + " MB");
    }
  }
}
