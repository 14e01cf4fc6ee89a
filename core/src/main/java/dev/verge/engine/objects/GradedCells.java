package dev.verge.engine.objects;

import dev.verge.engine.term.Cells;
import dev.verge.engine.window.RobustnessBits;

/**
 * The cells of a {@link Term.Graded}: its truth, and the lower and upper bound of its robustness.
 */
final class GradedCells {
  private GradedCells() {}

  static void store(Cells cells, int cell, long lower, long upper) {
    cells.setReal(
        cell, RobustnessBits.isTrue(lower) ? 1 : RobustnessBits.isTrue(upper) ? Double.NaN : 0);
    cells.words[cell + 1] = lower;
    cells.words[cell + 2] = upper;
  }
}
