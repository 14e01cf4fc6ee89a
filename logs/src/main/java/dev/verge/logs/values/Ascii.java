package dev.verge.logs.values;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Scans text as bytes, eight at a time. Arrays must have {@link #SLACK} bytes after their text. */
public final class Ascii {
  public static final int SLACK = 72;

  /** One in each byte of a word. */
  public static final long ONES = 0x0101010101010101L;

  /** The top bit of each byte of a word. */
  public static final long TOPS = ONES << 7;

  /** The most digits that {@link #digits} takes. */
  static final int MOST_DIGITS = 19;

  private static final long[] POWERS = new long[MOST_DIGITS];
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = POWERS[i - 1] * 10;
    }
  }

  private Ascii() {}

  /** Eight bytes, the first in the lowest bits. */
  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  public static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }

  /** The bytes of a text, followed by slack. */
  public static byte[] padded(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return Arrays.copyOf(bytes, bytes.length + SLACK);
  }

  public static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  /** The first position of a byte in a range, or the range's end. */
  public static int find(byte[] bytes, int from, int to, byte wanted) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = word(bytes, at) ^ (wanted * ONES);
      long zeros = (word - ONES) & ~word & TOPS;
      if (zeros != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(zeros) >>> 3));
      }
    }
    return to;
  }

  /** The first position from this one on that holds no digit. There must be one. */
  public static int digitsEnd(byte[] bytes, int from) {
    int at = from;
    long others;
    while ((others = strangers(places(bytes, at, Long.BYTES))) == 0) {
      at += Long.BYTES;
    }
    return at + (Long.numberOfTrailingZeros(others) >>> 3);
  }

  /** Ten to a power from 0 to 18. */
  static long power(int exponent) {
    return POWERS[exponent];
  }

  /** The value of a run of digits: 0 if empty, negative if not all digits or too large. */
  static long digits(byte[] bytes, int from, int to) {
    int count = to - from;
    if (count <= Long.BYTES) {
      return count <= 0 ? 0 : eight(bytes, from, count);
    }
    if (count > MOST_DIGITS) {
      return -1;
    }
    int middle = Math.max(from, to - 16);
    long high = middle == from ? 0 : eight(bytes, from, middle - from);
    long mid = eight(bytes, middle, to - 8 - middle);
    long low = eight(bytes, to - 8, 8);
    return (high | mid | low) < 0 ? -1 : (high * 100_000_000 + mid) * 100_000_000 + low;
  }

  private static long eight(byte[] bytes, int from, int count) {
    long places = places(bytes, from, count);
    return strangers(places) == 0 ? value(places) : -1;
  }

  /** One to eight characters as decimal places, a byte each, with the units in the top byte. */
  static long places(byte[] bytes, int from, int count) {
    return (word(bytes, from) ^ ('0' * ONES)) << (8 * (Long.BYTES - count));
  }

  /** The top bit of each place that does not hold a digit. */
  static long strangers(long places) {
    return ((places + 0x76 * ONES) | places) & TOPS;
  }

  /** The number that eight places of digits stand for. */
  static long value(long places) {
    long pairs = ((places * (10 * 0x100 + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (100 * 0x10000 + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (10_000 * 0x100000000L + 1)) >>> 32;
  }
}
