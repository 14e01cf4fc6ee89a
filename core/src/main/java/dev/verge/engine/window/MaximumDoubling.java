package dev.verge.engine.window;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The greatest key in each of a batch of windows, in vector loops. Every window has a core of the
 * same rows from its own, whose width is reached by doubling: the stretch of 8 from row i is the
 * greater of the stretches of 4 from i and from i + 4. The few rows that jitter puts in some
 * windows and not in others are its fringe.
 *
 * <p>The JIT does not vectorise a loop that reads longs at one index and writes longs at another.
 * So each loop here goes from an array of longs to one of bytes, or back.
 */
final class MaximumDoubling {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private byte[] spans = {};
  private long[] wider = {};

  /** By row, the greatest key of its fringe so far. */
  private byte[] fringes = {};

  private boolean fringed;
  private int rows;
  private long flip;

  /** Starts on so many windows, whose keys are to be flipped on the way in and out. */
  void open(int rows, long flip) {
    this.rows = rows;
    this.flip = flip;
    fringed = false;
    fringes = atLeast(rows, fringes);
  }

  /**
   * Adds one row of the fringe to the windows in a range, if the times allow it: it must be at most
   * a distance after the window's own row or, with {@code beyond} all ones, further.
   *
   * @param own the place among the times of the first window's own row
   * @param other that of its row of the fringe
   * @param key the place of that row among the keys
   */
  void addFringe(
      long[] times,
      int own,
      int other,
      long distance,
      long beyond,
      long[] keys,
      int key,
      int from,
      int to) {
    byte[] greatest = fringes;
    long mask = flip;
    if (fringed) {
      for (int i = from; i < to; i++) {
        long most = cap(distance - (times[other + i] - times[own + i]), beyond);
        set(greatest, i, Math.max(get(greatest, i), Math.min(most, keys[key + i] ^ mask)));
      }
      return;
    }
    fringed = true;
    for (int i = from; i < to; i++) {
      long most = cap(distance - (times[other + i] - times[own + i]), beyond);
      set(greatest, i, Math.min(most, keys[key + i] ^ mask));
    }
    clear(0, Math.min(from, rows));
    clear(Math.max(0, to), rows);
  }

  /** The largest long for a row that is inside, by the distance that it leaves; else the least. */
  private static long cap(long left, long beyond) {
    return ((left ^ beyond) >> 63) ^ Long.MAX_VALUE;
  }

  private void clear(int from, int to) {
    for (int i = from; i < to; i++) {
      set(fringes, i, RobustnessBits.FALSE);
    }
  }

  /** Writes each window's result, where the first has a core of a width from a place on. */
  void finish(long[] keys, int from, int width, long[] target, int at) {
    spans = atLeast(rows + width, spans);
    wider = ScratchArrays.atLeast(rows + width, wider);
    int span = Math.min(2, width);
    toBytes(keys, from, from + span - 1, flip, spans, rows + width - span);
    while (2 * span < width) {
      toLongs(spans, span, wider, rows + width - 2 * span);
      span *= 2;
      int reach = Math.min(span, width - span);
      span += reach;
      toBytes(wider, 0, reach, 0, spans, rows + width - span);
    }
    join(spans, width - span, fringed ? fringes : spans, target, at);
  }

  private static void toBytes(
      long[] keys, int one, int other, long flip, byte[] target, int count) {
    for (int i = 0; i < count; i++) {
      set(target, i, Math.max(keys[one + i] ^ flip, keys[other + i] ^ flip));
    }
  }

  private static void toLongs(byte[] keys, int reach, long[] target, int count) {
    for (int i = 0; i < count; i++) {
      target[i] = Math.max(get(keys, i), get(keys, reach + i));
    }
  }

  private void join(byte[] keys, int reach, byte[] others, long[] target, int at) {
    long mask = flip;
    for (int i = 0, end = rows; i < end; i++) {
      target[at + i] =
          Math.max(Math.max(get(keys, i), get(keys, reach + i)), get(others, i)) ^ mask;
    }
  }

  private static long get(byte[] keys, int index) {
    return (long) LONGS.get(keys, Long.BYTES * index);
  }

  private static void set(byte[] keys, int index, long key) {
    LONGS.set(keys, Long.BYTES * index, key);
  }

  private static byte[] atLeast(int keys, byte[] spare) {
    return spare.length >= Long.BYTES * keys ? spare : new byte[Long.BYTES * (keys + keys / 4)];
  }
}
