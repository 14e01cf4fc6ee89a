package dev.verge.engine.environment.learning;

import dev.verge.Log;
import dev.verge.VergeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/** Takes samples, and then gives the environment that fits them. */
public abstract class EnvironmentLearner {
  /** Receives the samples of one run. */
  interface Run {
    /**
     * Takes a Double or a String; null if the value is not known. Gives the sample's slot, which is
     * a number from which the learner can later tell its state; or a negative one if it cannot.
     */
    long add(long time, @Nullable Object value);
  }

  private static final class Feed {
    final Run run;
    @Nullable Object held;

    Feed(Run run) {
      this.run = run;
    }
  }

  final LearningTask lesson;
  private final Map<Object, Feed> feeds = new HashMap<>();
  final List<ParameterReadings> parameters = new ArrayList<>();

  EnvironmentLearner(LearningTask lesson) {
    this.lesson = lesson;
  }

  /** Each value of a column of numbers or of text is a state. */
  public static EnvironmentLearner ofValues(LearningTask lesson) {
    return new TransitionCounter(lesson, List.of());
  }

  /** The states are the ranges of a number between rising edges, each with its lower edge. */
  public static EnvironmentLearner ofBins(LearningTask lesson, List<Double> edges) {
    return new TransitionCounter(lesson, edges);
  }

  /** So many hidden states, in each of which a number has a normal distribution. */
  public static EnvironmentLearner ofHidden(LearningTask lesson, int states) {
    return new HiddenStateLearner(lesson, states);
  }

  /** Also fits a parameter, whose column the samples must have as reals. Call it before them. */
  public final void fit(ParameterTask parameter) {
    parameters.add(new ParameterReadings(parameter));
  }

  /**
   * Takes the next samples of the run with that key, which have the lesson's column as reals or
   * text. No transition leads from one run to another.
   */
  public final void add(Object key, Log samples) {
    Feed feed = feeds.computeIfAbsent(key, unused -> new Feed(newRun()));
    Log.Column column = Objects.requireNonNull(samples.columns().get(lesson.column()));
    for (int row = 0; row < samples.size(); row++) {
      if (column.has(row)) {
        feed.held = value(column, row);
      }
      long slot =
          feed.run.add(
              samples.times()[row], column.has(row) || takesHeldValues() ? feed.held : null);
      for (int at = 0; slot >= 0 && at < parameters.size(); at++) {
        parameters.get(at).add(slot, samples, row);
      }
    }
  }

  private static @Nullable Object value(Log.Column column, int row) {
    if (column instanceof Log.Texts texts) {
      return texts.values()[row];
    }
    double number = ((Log.Reals) column).values()[row];
    // Adding zero makes -0.0 the same state as 0.0.
    return Double.isFinite(number) ? Double.valueOf(number + 0.0) : null;
  }

  /** An observed state lasts through empty cells. A noisy reading counts once, as in the filter. */
  boolean takesHeldValues() {
    return true;
  }

  abstract Run newRun();

  /** The states with their parameters, given the place in the list that each slot stands for. */
  final List<EnvironmentFit.State> withParameters(
      List<EnvironmentFit.State> states, LongToIntFunction stateOfSlot) {
    List<EnvironmentFit.State> fitted = new ArrayList<>(states);
    List<String> taken =
        new ArrayList<>(lesson.names(states.stream().map(EnvironmentFit.State::name).toList()));
    taken.addAll(List.of(lesson.name(), lesson.column()));
    for (ParameterReadings parameter : parameters) {
      if (taken.contains(parameter.task.name())) {
        throw new VergeException(
            "a parameter cannot be called '%s' like the environment, its column or a state"
                .formatted(parameter.task.name()));
      }
      List<ParameterReadings.Estimate> estimates = parameter.estimates(states.size(), stateOfSlot);
      for (int state = 0; state < states.size(); state++) {
        fitted.set(state, fitted.get(state).with(parameter.task, estimates.get(state)));
      }
    }
    return fitted;
  }

  /** The environment, as specification text. Call it once, after the last sample. */
  public abstract String finish();
}
