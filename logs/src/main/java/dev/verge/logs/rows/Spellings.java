package dev.verge.logs.rows;

import dev.verge.logs.values.Ascii;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Recent texts, so that a column of a few words does not make a String for each row. */
final class Spellings {
  private static final int REMEMBERED = 64;

  private @Nullable Spelling[] recent = {};

  @SuppressWarnings("ArrayRecordComponent")
  private record Spelling(byte[] bytes, String text) {}

  /** The text in a range of UTF-8. */
  String of(byte[] bytes, int from, int to) {
    if (from == to) {
      return "";
    }
    if (recent.length == 0) {
      recent = new Spelling[REMEMBERED];
    }
    int hash = (bytes[from] * 31 + bytes[to - 1] + (to - from) * 7) & (REMEMBERED - 1);
    Spelling seen = recent[hash];
    if (seen == null || !Arrays.equals(seen.bytes, 0, seen.bytes.length, bytes, from, to)) {
      seen = new Spelling(Arrays.copyOfRange(bytes, from, to), Ascii.text(bytes, from, to));
      recent[hash] = seen;
    }
    return seen.text;
  }
}
