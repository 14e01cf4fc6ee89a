package dev.verge.engine.term;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;

/**
 * The bits of a column of doubles, for a vector loop. The JIT vectorises no loop that calls {@link
 * Double#doubleToRawLongBits}, but it does one that reads longs from bytes.
 */
final class DoubleBits {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private byte[] bytes = {};
  private DoubleBuffer view = DoubleBuffer.allocate(0);

  /** Bytes that have a range of the doubles in the same rows, until the next call. */
  byte[] of(double[] reals, int from, int to) {
    if (view.capacity() < to) {
      bytes = new byte[Double.BYTES * reals.length];
      view = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asDoubleBuffer();
    }
    view.put(from, reals, from, to - from);
    return bytes;
  }

  static long get(byte[] bytes, int row) {
    return (long) LONGS.get(bytes, Long.BYTES * row);
  }
}
