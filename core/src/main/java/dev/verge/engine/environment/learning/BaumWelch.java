package dev.verge.engine.environment.learning;

import java.util.Arrays;
import java.util.List;

/**
 * A hidden Markov model with a normal density in each state, improved by expectation maximisation.
 * A stretch is taken to start at an arbitrary moment, so the initial belief is the share of time in
 * each state.
 */
final class BaumWelch {
  /** A round that gains less log-likelihood than this for each step is the last. */
  private static final double CONVERGED = 1e-7;

  /** No state fits a step worse than this, compared with the best, so that some path survives. */
  private static final double LEAST_FIT = 1e-100;

  private static final double FIRST_STAYING = 0.9;

  final double[] means;
  final double[] deviations;
  final double[][] transitions;
  double[] initial;

  private final LearningTask lesson;
  private final int size;
  private final double leastDeviation;
  private double logLikelihood = Double.NEGATIVE_INFINITY;

  BaumWelch(LearningTask lesson, double[] means, double deviation, double leastDeviation) {
    this.lesson = lesson;
    this.means = means;
    this.leastDeviation = leastDeviation;
    size = means.length;
    deviations = new double[size];
    Arrays.fill(deviations, Math.max(deviation, leastDeviation));
    initial = new double[size];
    Arrays.fill(initial, 1.0 / size);
    transitions = new double[size][size];
    for (int state = 0; state < size; state++) {
      Arrays.fill(transitions[state], (1 - FIRST_STAYING) / (size - 1));
      transitions[state][state] = FIRST_STAYING;
    }
  }

  /** That of the data before the last round, up to a constant. */
  double logLikelihood() {
    return logLikelihood;
  }

  /** Runs at most so many rounds. */
  BaumWelch improve(List<StepStatistics> stretches, int rounds) {
    long steps = stretches.stream().mapToLong(StepStatistics::steps).sum();
    int longest = stretches.stream().mapToInt(StepStatistics::steps).max().orElseThrow();
    double[] beliefs = new double[longest * size];
    double gain = Double.POSITIVE_INFINITY;
    for (int round = 0; round < rounds && gain > CONVERGED * (double) steps; round++) {
      Expectation expected = new Expectation();
      double total = 0;
      for (StepStatistics stretch : stretches) {
        total += forward(stretch, beliefs);
        backward(stretch, beliefs, expected);
      }
      maximise(expected);
      gain = total - logLikelihood;
      logLikelihood = total;
    }
    return this;
  }

  /** The likeliest state at each step, given the whole stretch (posterior decoding). */
  int[] likeliestStates(StepStatistics stretch) {
    double[] beliefs = new double[stretch.steps() * size];
    forward(stretch, beliefs);
    backward(stretch, beliefs, new Expectation());
    int[] path = new int[stretch.steps()];
    for (int step = 0; step < path.length; step++) {
      for (int state = 1; state < size; state++) {
        if (beliefs[step * size + state] > beliefs[step * size + path[step]]) {
          path[step] = state;
        }
      }
    }
    return path;
  }

  /** Fills in the belief after each step, and gives the log-likelihood. */
  private double forward(StepStatistics stretch, double[] beliefs) {
    double[] logDeviations = Arrays.stream(deviations).map(Math::log).toArray();
    double[] fits = new double[size];
    double sum = 0;
    for (int step = 0; step < stretch.steps(); step++) {
      double best = Double.NEGATIVE_INFINITY;
      for (int state = 0; state < size; state++) {
        double variance = deviations[state] * deviations[state];
        fits[state] =
            -stretch.count(step) * logDeviations[state]
                - stretch.scatter(step, means[state]) / (2 * variance);
        best = Math.max(best, fits[state]);
      }
      double total = 0;
      for (int state = 0; state < size; state++) {
        double prior = step == 0 ? initial[state] : predicted(beliefs, step - 1, state);
        fits[state] = prior * Math.max(LEAST_FIT, Math.exp(fits[state] - best));
        total += fits[state];
      }
      for (int state = 0; state < size; state++) {
        beliefs[step * size + state] = fits[state] / total;
      }
      sum += best + Math.log(total);
    }
    return sum;
  }

  /** The probability of a state one step after this one. */
  private double predicted(double[] beliefs, int step, int state) {
    double sum = 0;
    for (int from = 0; from < size; from++) {
      sum += beliefs[step * size + from] * transitions[from][state];
    }
    return sum;
  }

  /** Revises each belief in the light of the later steps, and adds up what it then expects. */
  private void backward(StepStatistics stretch, double[] beliefs, Expectation expected) {
    int last = stretch.steps() - 1;
    double[] later = Arrays.copyOfRange(beliefs, last * size, (last + 1) * size);
    double[] now = new double[size];
    expected.see(stretch, last, later);
    for (int step = last - 1; step >= 0; step--) {
      Arrays.fill(now, 0);
      for (int to = 0; to < size; to++) {
        double predicted = predicted(beliefs, step, to);
        for (int from = 0; from < size && predicted > 0; from++) {
          double both = beliefs[step * size + from] * transitions[from][to] / predicted * later[to];
          expected.moves[from][to] += both;
          now[from] += both;
        }
      }
      expected.see(stretch, step, now);
      System.arraycopy(now, 0, later, 0, size);
      System.arraycopy(now, 0, beliefs, step * size, size);
    }
  }

  private void maximise(Expectation expected) {
    initial = lesson.probabilities(expected.visits);
    for (int state = 0; state < size; state++) {
      if (expected.counts[state] > 0 && Arrays.stream(expected.moves[state]).sum() > 0) {
        transitions[state] = lesson.probabilities(expected.moves[state]);
        double shift = expected.offsets[state] / expected.counts[state];
        double variance = expected.scatters[state] / expected.counts[state] - shift * shift;
        means[state] += shift;
        deviations[state] = Math.max(leastDeviation, Math.sqrt(Math.max(0, variance)));
      }
    }
  }

  /** Expected sums by state. They are taken around the present means, to keep their precision. */
  private final class Expectation {
    final double[][] moves = new double[size][size];
    final double[] visits = new double[size];
    final double[] counts = new double[size];
    final double[] offsets = new double[size];
    final double[] scatters = new double[size];

    void see(StepStatistics stretch, int step, double[] belief) {
      for (int state = 0; state < size; state++) {
        double count = belief[state] * stretch.count(step);
        visits[state] += belief[state];
        counts[state] += count;
        offsets[state] += count * (stretch.mean(step) - means[state]);
        scatters[state] += belief[state] * stretch.scatter(step, means[state]);
      }
    }
  }
}
