package dev.verge.engine.probability.montecarlo;

import java.util.Arrays;

/**
 * Evaluates the literals at one row in some of 64 runs, and keeps each truth as a bit of a word.
 */
abstract class LiteralBits {
  /** By literal and row, under the worst reading of missing data. */
  final long[][] lower;

  /** Likewise under the best. */
  final long[][] upper;

  /** By environment, row and run, where it is drawn. */
  final byte[][][] states;

  final NoiseSensitivity survey;
  final ErrorDraws[] draws;

  /** Whether the two readings may differ. */
  boolean doubt;

  LiteralBits(NoiseSensitivity survey, ErrorDraws[] draws) {
    this.survey = survey;
    this.draws = draws;
    lower = new long[survey.radii.length][survey.end];
    upper = new long[survey.radii.length][survey.end];
    states = new byte[survey.recording.ancestries.size()][survey.recording.size][];
    Arrays.stream(states).forEach(rows -> Arrays.fill(rows, new byte[0]));
  }

  static LiteralBits of(NoiseSensitivity survey, ErrorDraws[] draws) {
    return survey.fitsColumns
        ? new ColumnLiteralBits(survey, draws)
        : new StatefulLiteralBits(survey, draws);
  }

  /** Starts 64 new runs, with each literal at its usual value. */
  void start() {
    doubt = false;
    for (int literal = 0; literal < lower.length; literal++) {
      long[] radii = survey.radii[literal];
      long[] words = lower[literal];
      for (int row = survey.from; row < survey.end; row++) {
        words[row] = -radii[row] >> 63;
      }
      System.arraycopy(words, survey.from, upper[literal], survey.from, survey.end - survey.from);
    }
  }

  /** The runs' errors must have been drawn. */
  abstract void evaluate(int row, long runs);

  /** Replaces some runs' bits. */
  final void store(int literal, int row, long runs, long worst, long best) {
    lower[literal][row] = (lower[literal][row] & ~runs) | worst;
    upper[literal][row] = (upper[literal][row] & ~runs) | best;
    doubt |= worst != best;
  }
}
