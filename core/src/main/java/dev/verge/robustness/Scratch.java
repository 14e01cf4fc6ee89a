package dev.verge.robustness;

/**
 * Arrays that any node may use for a moment. The JIT vectorises a loop only if all its arrays share
 * one index, so columns are first copied to the front of these.
 */
public final class Scratch {
  /** The most rows that a node works on at once. */
  static final int BATCH = 1024;

  /** With fewer rows than this, taking them one by one is quicker. */
  static final int FEW = 32;

  private long[] first = {};
  private long[] second = {};
  private int[] lows = {};
  private int[] highs = {};

  /** A copy of part of an array. */
  long[] first(long[] source, int from, int length) {
    first = copy(source, from, length, first);
    return first;
  }

  /** Another. */
  long[] second(long[] source, int from, int length) {
    second = copy(source, from, length, second);
    return second;
  }

  private static long[] copy(long[] source, int from, int length, long[] spare) {
    long[] target = spare.length < length ? new long[length + length / 4] : spare;
    System.arraycopy(source, from, target, 0, length);
    return target;
  }

  /** For where so many windows start. */
  int[] lows(int rows) {
    lows = lows.length < rows ? new int[Math.min(BATCH, 2 * rows)] : lows;
    return lows;
  }

  /** For where they end. */
  int[] highs(int rows) {
    highs = highs.length < rows ? new int[Math.min(BATCH, 2 * rows)] : highs;
    return highs;
  }
}
