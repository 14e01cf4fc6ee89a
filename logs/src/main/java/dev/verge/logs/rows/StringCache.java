package dev.verge.logs.rows;

import dev.verge.logs.values.Ascii;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A log's recent texts, so that keys and words do not make a String for each row. Threads share it
 * with no lock: entries are immutable, and one that is lost is only made again.
 */
final class StringCache {
  private static final int BITS = 14;
  private static final int LONGEST = 64;

  private @Nullable Table recent;

  /** By place, the hash of the last text that came there, and the last that came twice in a row. */
  private static final class Table {
    final int[] hashes = new int[1 << BITS];
    final @Nullable Spelling[] spellings = new Spelling[1 << BITS];
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Spelling(byte[] bytes, String text) {}

  /** The text in a range of UTF-8. */
  String of(byte[] bytes, int from, int to) {
    if (to - from > LONGEST) {
      return Ascii.text(bytes, from, to);
    }
    Table table = recent;
    if (table == null) {
      table = new Table();
      recent = table;
    }
    int hash = 0;
    for (int at = from; at < to; at++) {
      hash = hash * 31 + bytes[at];
    }
    int place = (hash * 0x9E3779B9) >>> -BITS;
    if (table.hashes[place] != hash) {
      // Of more keys than there are places, each would be kept only to burden the collector.
      table.hashes[place] = hash;
      return Ascii.text(bytes, from, to);
    }
    Spelling seen = table.spellings[place];
    if (seen == null || !Arrays.equals(seen.bytes, 0, seen.bytes.length, bytes, from, to)) {
      seen = new Spelling(Arrays.copyOfRange(bytes, from, to), Ascii.text(bytes, from, to));
      table.spellings[place] = seen;
    }
    return seen.text;
  }
}
