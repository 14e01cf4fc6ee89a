package dev.verge.engine.probability.prediction;

import java.util.Arrays;

/**
 * Sorts runs into classes by partition refinement. Two runs stay in one class while every condition
 * of the requirement has had the same truth in both, so one of them can be judged for all.
 */
final class RunPartition {
  private static final int SIGNS = 3;

  private final int[] classes;

  /** By class, its first run. */
  private final int[] leaders;

  /** By old class and the sign of a margin, the new class; -1 until a run needs it. */
  private final int[] parts;

  private int count;

  RunPartition(int runs) {
    classes = new int[runs];
    leaders = new int[runs];
    parts = new int[SIGNS * runs];
  }

  /** Puts all runs in one class. */
  void reset() {
    Arrays.fill(classes, 0);
    count = 1;
  }

  /**
   * Splits the classes by the sign of each run's margin. A run whose margin does not tell the
   * condition's truth gets a class of its own.
   */
  void refine(double[] margins, boolean zeroTells) {
    if (haveOneSign(margins)) {
      return;
    }
    Arrays.fill(parts, 0, SIGNS * count, -1);
    count = 0;
    for (int run = 0; run < classes.length; run++) {
      double margin = margins[run];
      int part = SIGNS * classes[run] + (margin > 0 ? 1 : 0) + (margin >= 0 ? 1 : 0);
      if (!(Math.abs(margin) > 0) && !(margin == 0 && zeroTells)) {
        classes[run] = open(run);
      } else {
        if (parts[part] < 0) {
          parts[part] = open(run);
        }
        classes[run] = parts[part];
      }
    }
  }

  private static boolean haveOneSign(double[] margins) {
    double sign = Math.signum(margins[0]);
    for (double margin : margins) {
      if (!(margin * sign > 0)) {
        return false;
      }
    }
    return true;
  }

  private int open(int run) {
    leaders[count] = run;
    return count++;
  }

  /** The first run of a run's class. */
  int leader(int run) {
    return leaders[classes[run]];
  }
}
