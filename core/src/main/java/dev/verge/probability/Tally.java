package dev.verge.probability;

import java.util.Arrays;

/** How many runs had the outcome that is being counted, under each reading and outlook. */
final class Tally {
  /** In the order of a {@link Range}'s bounds on the formula. */
  int forGood;

  int low;
  int high;
  int possible;

  /** By row, the runs that first failed there; empty if that is not asked for. */
  final int[] failures;

  Tally(int rows) {
    failures = new int[rows];
  }

  Tally plus(Tally other) {
    forGood += other.forGood;
    low += other.low;
    high += other.high;
    possible += other.possible;
    Arrays.setAll(failures, row -> failures[row] + other.failures[row]);
    return this;
  }
}
