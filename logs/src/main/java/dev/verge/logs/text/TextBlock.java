package dev.verge.logs.text;

import dev.verge.logs.values.Ascii;

/**
 * Whole lines of text. The last byte is a line end, and {@link Ascii#SLACK} bytes follow it.
 *
 * @param last whether it is known that nothing follows
 * @param unterminated whether the text stopped without the last line end, so that it was added
 */
@SuppressWarnings("ArrayRecordComponent")
public record TextBlock(byte[] bytes, int from, int to, boolean last, boolean unterminated) {
  public int length() {
    return to - from;
  }

  /** The lines from a position on. */
  public TextBlock after(int position) {
    return new TextBlock(bytes, position, to, last, unterminated);
  }

  /** The lines from a position on, up to the one that holds a later position or is the last. */
  public TextBlock part(int start, int position) {
    int end = nextLine(lineEnd(Math.min(position, to - 1)));
    return new TextBlock(bytes, start, end, last && end == to, unterminated && end == to);
  }

  /** These lines and then the next block's. */
  public TextBlock join(TextBlock next) {
    byte[] both = new byte[length() + next.length() + Ascii.SLACK];
    System.arraycopy(bytes, from, both, 0, length());
    System.arraycopy(next.bytes, next.from, both, length(), next.length());
    return new TextBlock(both, 0, length() + next.length(), next.last, next.unterminated);
  }

  /** Where the line that holds a position ends. */
  public int lineEnd(int position) {
    int at = position;
    while (!Ascii.isLineEnd(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The start of the line after the line end at a position. */
  public int nextLine(int end) {
    return bytes[end] == '\r' && end + 1 < to && bytes[end + 1] == '\n' ? end + 2 : end + 1;
  }

  /** The first character that is not white space; -1 if there is none. */
  public int firstCharacter() {
    for (int at = from; at < to; at++) {
      if ((bytes[at] & 0xFF) > ' ') {
        return bytes[at] & 0xFF;
      }
    }
    return -1;
  }

  /** How many lines there seem to be, going by the first. */
  public int likelyLines() {
    return length() / Math.max(8, lineEnd(from) - from) * 9 / 8 + 1;
  }
}
