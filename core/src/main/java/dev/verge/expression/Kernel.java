package dev.verge.expression;

import org.jspecify.annotations.Nullable;

/** A {@link Program} as JVM code. A generated subclass overrides one of the two methods. */
abstract class Kernel {
  /** The objects that the code uses. */
  @Nullable Object[] constants = {};

  /** Computes each result into its place in one of the arrays, whose later elements are scratch. */
  void run(Cells cells, long[] words, @Nullable Object[] objects) {
    throw new UnsupportedOperationException();
  }

  /** Computes the only result for so many rows, with an array of values in place of each cell. */
  void run(Cells cells, long[] keys, @Nullable Object[] columns, int from, int rows) {
    throw new UnsupportedOperationException();
  }
}
