package dev.verge.engine.window;

/**
 * Arrays that any node may use for a moment. The JIT vectorises a loop only if all its arrays share
 * one index, so columns are first copied to the front of these.
 */
public final class ScratchArrays {
  /** So many rows are worked on at once. */
  static final int BATCH = 1024;

  /** With fewer rows than this, taking them one by one is quicker. */
  static final int FEW = 32;

  private long[] first = {};
  private long[] second = {};
  private long[] third = {};
  private double[] reals = {};
  private final long[][] aligned = {first, first, first};

  /** Where the windows of a batch start. */
  final EdgeBatch starts = new EdgeBatch(this);

  /** Where they end. */
  final EdgeBatch ends = new EdgeBatch(this);

  final MaximumDoubling doubling = new MaximumDoubling();

  /** How many of so many rows to take at once, so that no small rest is left over. */
  static int batch(int rows) {
    return rows <= BATCH + BATCH / 2 ? rows : BATCH;
  }

  /** One of three arrays, whose elements in a range are those of a source from an offset on. */
  long[] aligned(int which, long[] source, int offset, int from, int to) {
    long[] copy = atLeast(to, aligned[which]);
    aligned[which] = copy;
    System.arraycopy(source, offset + from, copy, from, to - from);
    return copy;
  }

  long[] first(int length) {
    first = atLeast(length, first);
    return first;
  }

  /** A copy of part of an array. */
  long[] first(long[] source, int from, int length) {
    System.arraycopy(source, from, first(length), 0, length);
    return first;
  }

  /** Another. */
  long[] second(long[] source, int from, int length) {
    System.arraycopy(source, from, second(length), 0, length);
    return second;
  }

  long[] second(int length) {
    second = atLeast(length, second);
    return second;
  }

  long[] third(int length) {
    third = atLeast(length, third);
    return third;
  }

  /** The spare array if it is long enough, or else a new one. */
  static long[] atLeast(int length, long[] spare) {
    return spare.length >= length ? spare : new long[length + length / 4 + 4];
  }

  double[] reals(int rows) {
    reals = reals.length < rows ? new double[Math.min(BATCH, 2 * rows)] : reals;
    return reals;
  }
}
