package dev.verge.probability;

/** Log-odds. Negating one gives the complement; the infinities are 0 and 1. */
final class Odds {
  static final double NEVER = Double.NEGATIVE_INFINITY;
  static final double ALWAYS = Double.POSITIVE_INFINITY;

  private Odds() {}

  /** From a probability and its complement. */
  static double of(double yes, double no) {
    return Math.log(yes) - Math.log(no);
  }

  static double of(double probability) {
    return of(probability, 1 - probability);
  }

  static double probability(double odds) {
    return 1 / (1 + Math.exp(-odds));
  }
}
