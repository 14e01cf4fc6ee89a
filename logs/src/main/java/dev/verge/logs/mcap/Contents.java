package dev.verge.logs.mcap;

import dev.verge.logs.messages.Bytes;
import dev.verge.logs.messages.Horizon;
import dev.verge.logs.ros.Library;
import dev.verge.logs.ros.RosTopic;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a first pass tells of a file: its channels, and where its messages lie in time. */
final class Contents {
  /** Most of a pass that enters no chunk is skipped, so it reads little at a time. */
  private static final int BUFFER = 1 << 12;

  private static final int MOST_DISTINCT_INDEXES = 4_000;

  private final Library library;
  private final Map<Integer, Schema> schemas = new HashMap<>();
  private final Map<Integer, RosTopic> channels = new TreeMap<>();
  private final Horizon horizon = new Horizon();
  // The channels in the chunk at each position, from the index after it.
  private final Map<Long, BitSet> indexes = new HashMap<>();
  private final Map<BitSet, BitSet> distinctIndexes = new HashMap<>();
  private long textBytes;
  private boolean hasChunks;
  private boolean hasSummary;
  private boolean whole;

  private record Schema(String type, @Nullable String definition) {}

  private Contents(Library library) {
    this.library = library;
  }

  /** Opens chunks only if no summary at the file's end repeats the channels in them. */
  static Contents of(Path file, Library library, Reading reading) throws IOException {
    Contents quick = new Contents(library).scan(file, reading, false);
    boolean enough =
        !quick.hasChunks || (quick.whole && quick.hasSummary && !quick.channels.isEmpty());
    return enough ? quick : new Contents(library).scan(file, reading, true);
  }

  Map<Integer, RosTopic> channels() {
    return channels;
  }

  Horizon horizon() {
    return horizon;
  }

  /** Whether the chunk at a position is known to have messages only on these channels. */
  boolean hasOnly(long position, BitSet some) {
    BitSet index = whole ? indexes.get(position) : null;
    return index != null && index.stream().allMatch(some::get);
  }

  private Contents scan(Path file, Reading reading, boolean deep) throws IOException {
    try (Walk walk = new Walk(file, reading.aside(), deep ? 1 << 16 : BUFFER)) {
      try {
        long chunk = -1;
        BitSet index = new BitSet();
        for (Frame frame; (frame = walk.next()) != null; ) {
          if (frame.kind() != Frame.MESSAGE_INDEX && !index.isEmpty()) {
            if (distinctIndexes.size() < MOST_DISTINCT_INDEXES) {
              indexes.put(chunk, distinctIndexes.computeIfAbsent(index, same -> same));
            }
            index = new BitSet();
          }
          chunk = frame.kind() == Frame.CHUNK ? frame.start() : chunk;
          visit(frame, walk, index, deep);
        }
        whole = true;
      } catch (IOException | Fault failure) {
        walk.stop(failure);
      }
    }
    return this;
  }

  private void visit(Frame frame, Walk walk, BitSet index, boolean deep) throws IOException {
    Bytes in = walk.in();
    switch (frame.kind()) {
      case Frame.SCHEMA -> {
        int id = in.u16();
        if (!schemas.containsKey(id)) {
          count(frame);
          String type = frame.text(in);
          schemas.put(
              id, new Schema(type, frame.text(in).equals("ros2msg") ? frame.text(in) : null));
        }
      }
      case Frame.CHANNEL -> {
        int id = in.u16();
        if (!channels.containsKey(id)) {
          count(frame);
          Schema schema = schemas.getOrDefault(in.u16(), new Schema("", null));
          channels.put(
              id,
              new RosTopic(
                  frame.text(in), schema.type, frame.text(in), schema.definition, library));
        }
      }
      case Frame.MESSAGE -> {
        in.take(6);
        horizon.add(walk.position(), Frame.time(in));
      }
      case Frame.CHUNK -> {
        hasChunks = true;
        Chunk.Head head = Chunk.Head.read(frame, in);
        if (deep) {
          walk.enter(head);
        } else if (head.size() > 0) {
          horizon.add(frame.start(), head.earliest());
        }
      }
      case Frame.MESSAGE_INDEX -> index.set(in.u16());
      case Frame.CHUNK_INDEX -> hasSummary = true;
      default -> {}
    }
  }

  private void count(Frame frame) {
    textBytes += frame.end() - frame.start();
    if (textBytes > Bytes.LARGEST / 2) {
      throw new Fault("its definitions take more than " + (Bytes.LARGEST >> 21) + " MB");
    }
  }
}
