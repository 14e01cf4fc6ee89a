package dev.verge.engine.environment.learning;

import dev.verge.VergeException;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.text.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns hidden states. As in the filter, all the samples from one multiple of the period to the
 * next are evidence of the same state.
 */
final class HiddenStateLearner extends EnvironmentLearner {
  /** The most steps times states; each takes eight bytes. */
  private static final long MAX_SIZE = 100_000_000;

  /** A longer silence, in steps, starts a new stretch. */
  private static final int MAX_GAP = 100;

  /** The rounds that each first guess gets before the best goes on alone. */
  private static final int TRIAL_ROUNDS = 10;

  private static final int MAX_ROUNDS = 300;

  private final int size;
  private final List<StepStatistics> stretches = new ArrayList<>();
  private long stored;

  HiddenStateLearner(LearningTask lesson, int size) {
    super(lesson);
    this.size = size;
    if (size < 2 || size > Environment.MAX_STATES) {
      throw new VergeException(
          "there can be from 2 to " + Environment.MAX_STATES + " hidden states");
    }
  }

  @Override
  boolean takesHeldValues() {
    return false;
  }

  @Override
  Run newRun() {
    return new Run() {
      private @Nullable StepStatistics stretch;
      private long index;
      private long start;
      private long step = -1;

      @Override
      public long add(long time, @Nullable Object value) {
        start = step < 0 ? time : start;
        long now = lesson.period() == 0 ? step + 1 : (time - start) / lesson.period();
        if (stretch == null || now - step > MAX_GAP) {
          stretch = new StepStatistics();
          index = stretches.size();
          stretches.add(stretch);
          step = now - 1;
        }
        for (; step < now; step++) {
          reserveStep();
          stretch.addStep();
        }
        if (value != null) {
          stretch.add((Double) value);
        }
        return (index << Integer.SIZE) + stretch.steps() - 1;
      }
    };
  }

  private void reserveStep() {
    if (++stored * size > MAX_SIZE) {
      throw new VergeException(
          "%d hidden states can be fitted to at most %d steps; take longer steps, or less of the log"
              .formatted(size, MAX_SIZE / size));
    }
  }

  @Override
  public String finish() {
    long steps = stretches.stream().mapToLong(HiddenStateLearner::stepsSeen).sum();
    lesson.requireSteps(steps);
    double[] values =
        stretches.stream().flatMapToDouble(HiddenStateLearner::means).sorted().toArray();
    double[] distinct =
        IntStream.range(0, values.length)
            .filter(at -> at == 0 || values[at] != values[at - 1])
            .mapToDouble(at -> values[at])
            .toArray();
    if (distinct.length < size) {
      throw new VergeException(
          "'%s' has only %d different values, which cannot tell %d states apart"
              .formatted(lesson.column(), distinct.length, size));
    }
    BaumWelch best =
        guesses(distinct)
            .map(guess -> guess.improve(stretches, TRIAL_ROUNDS))
            .max(Comparator.comparingDouble(BaumWelch::logLikelihood))
            .orElseThrow()
            .improve(stretches, MAX_ROUNDS);
    if (!Double.isFinite(best.logLikelihood())) {
      throw new VergeException("the values of '" + lesson.column() + "' are too far apart to fit");
    }
    return text(best, steps);
  }

  /** From the first reading to the last, since the fit bridges the steps that have none. */
  private static long stepsSeen(StepStatistics stretch) {
    IntSummaryStatistics read =
        IntStream.range(0, stretch.steps())
            .filter(step -> stretch.count(step) > 0)
            .summaryStatistics();
    return read.getCount() == 0 ? 0 : read.getMax() - read.getMin();
  }

  private static DoubleStream means(StepStatistics stretch) {
    return IntStream.range(0, stretch.steps())
        .filter(step -> stretch.count(step) > 0)
        .mapToDouble(stretch::mean);
  }

  /**
   * Means at quantiles, which suit states that are equally common; and means spread evenly over the
   * range, with and without its tails, which find rare ones. No two means of a guess are equal,
   * since such states would never part.
   */
  private Stream<BaumWelch> guesses(double[] distinct) {
    int tail = distinct.length / 200;
    double[] inner = {distinct[tail], distinct[distinct.length - 1 - tail]};
    double[] outer = {distinct[0], distinct[distinct.length - 1]};
    double range = inner[1] - inner[0];
    // On values that come in levels, a state would shrink onto one of them for ever.
    double resolution =
        IntStream.range(1, distinct.length)
            .mapToDouble(at -> distinct[at] - distinct[at - 1])
            .min()
            .orElseThrow();
    double least = Math.max(resolution / Math.sqrt(12), range * 1e-4);
    return Stream.of(distinct, inner, outer)
        .map(points -> new BaumWelch(lesson, quantiles(points), range / size / 2, least));
  }

  private double[] quantiles(double[] sorted) {
    double[] means = new double[size];
    for (int state = 0; state < size; state++) {
      double place = (state + 0.5) / size * (sorted.length - 1);
      int below = (int) place;
      means[state] = sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
    }
    return means;
  }

  private String text(BaumWelch model, long steps) {
    List<Integer> order =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingDouble(at -> model.means[at]))
            .toList();
    UnaryOperator<double[]> ordered = row -> order.stream().mapToDouble(at -> row[at]).toArray();
    List<EnvironmentFit.State> states = new ArrayList<>();
    for (int state : order) {
      String density = EnvironmentFit.normal(model.means[state], model.deviations[state]);
      String evidence = Spelling.name(lesson.column()) + " ~ " + density;
      states.add(new EnvironmentFit.State("s" + (states.size() + 1), "", List.of(evidence)));
    }
    if (!parameters.isEmpty()) {
      List<int[]> paths = stretches.stream().map(model::likeliestStates).toList();
      states =
          withParameters(
              states, slot -> order.indexOf(paths.get((int) (slot >> Integer.SIZE))[(int) slot]));
    }
    double[][] transitions =
        order.stream().map(from -> ordered.apply(model.transitions[from])).toArray(double[][]::new);
    return EnvironmentFit.text(
        lesson, false, steps, states, ordered.apply(model.initial), transitions);
  }
}
