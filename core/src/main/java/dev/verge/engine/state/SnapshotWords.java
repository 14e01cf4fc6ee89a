package dev.verge.engine.state;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The code of the words in a snapshot.
 *
 * <p>A word is a tag byte. Tags below {@link #PLAIN} are small numbers. Each other tag names a form
 * and how many bytes follow, least significant first. A <em>wide</em> word is one of the forms
 * {@link #PLAIN}, {@link #NEAR} and {@link #STRIDE}.
 */
final class SnapshotWords {
  /** The number that the tag 0 stands for. */
  private static final int LEAST_SMALL = -16;

  /** The word's low bytes, with their sign extended. */
  private static final int PLAIN = 0xB0;

  /** Likewise, its difference from the last wide word. */
  private static final int NEAR = 0xC0;

  /** Its high bytes, where the rest are zeros, as in round doubles. */
  private static final int ZEROS = 0xD0;

  /** The high bytes of its complement, where the rest are zeros. */
  private static final int ONES = 0xE0;

  /** No bytes: it is as far from the last wide word as that was from the one before. */
  private static final int STRIDE = 0xF0;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private SnapshotWords() {}

  /** Writes the first so many words, with so many bytes free before and after them. */
  static byte[] encode(long[] words, int size, int head, int tail) {
    byte[] bytes = new byte[head + 3 * size + tail];
    int at = head;
    long wide = 0;
    long stride = 0;
    for (int index = 0; index < size; index++) {
      if (bytes.length - at <= Long.BYTES) {
        bytes = Arrays.copyOf(bytes, Math.multiplyExact(2, at));
      }
      long value = words[index];
      if (Long.compareUnsigned(value - LEAST_SMALL, PLAIN) < 0) {
        bytes[at++] = (byte) (value - LEAST_SMALL);
        continue;
      }
      long step = value - wide;
      if (step == stride) {
        bytes[at++] = (byte) STRIDE;
        wide = value;
        continue;
      }
      int plain = lowBytes(value);
      int near = lowBytes(step);
      int length = Math.min(plain, near);
      long even = value ^ -(value & 1);
      int high = Long.BYTES - (Long.numberOfTrailingZeros(even) >>> 3);
      // Wide forms are worth a byte or two more, as they may start a stride.
      if (high + 2 < length) {
        int form = even == value ? ZEROS : ONES;
        at = put(bytes, at, form, high, even >>> (Long.SIZE - Byte.SIZE * high));
        continue;
      }
      // Either form is as likely, so a branch would be mispredicted.
      int isNear = (near - plain) >> 31;
      at = put(bytes, at, PLAIN + (isNear & (NEAR - PLAIN)), length, value - (wide & isNear));
      stride = step;
      wide = value;
    }
    return Arrays.copyOf(bytes, at + tail);
  }

  private static int lowBytes(long value) {
    return ((Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) >>> 3) + 1;
  }

  private static int put(byte[] bytes, int at, int form, int length, long payload) {
    bytes[at] = (byte) (form + length);
    LONGS.set(bytes, at + 1, payload);
    return at + 1 + length;
  }

  /** The words in a range, which at least eight more bytes must follow. */
  static long[] decode(byte[] bytes, int start, int end) {
    long[] words = new long[end - start];
    int size = 0;
    long wide = 0;
    long stride = 0;
    for (int at = start; at < end; size++) {
      int tag = Byte.toUnsignedInt(bytes[at++]);
      if (tag < PLAIN) {
        words[size] = (long) tag + LEAST_SMALL;
        continue;
      }
      int length = tag & 0x0F;
      int form = tag - length;
      int spare = Long.SIZE - Byte.SIZE * length;
      long high = (long) LONGS.get(bytes, at) << spare;
      at += length;
      if (form == ZEROS || form == ONES) {
        words[size] = form == ZEROS ? high : ~high;
      } else {
        stride = form == PLAIN ? (high >> spare) - wide : form == NEAR ? high >> spare : stride;
        wide += stride;
        words[size] = wide;
      }
    }
    return Arrays.copyOf(words, size);
  }
}
