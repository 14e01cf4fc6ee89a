package dev.verge;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a run showed.
 *
 * @param samples how many there were, apart from those that the clock made in silence
 * @param start the time at which the recording began
 * @param end the time at which it ended
 * @param lateSamples live samples that were not later than the clock
 * @param requirements by name, in the order written
 * @param inputs how each input was fed, in the order of {@link Specification#inputs}
 * @param faults what is wrong with the data, so that the run cannot pass
 * @param actions those that a monitor would have raised, if {@link Options#actions} asked a check
 * @param coverage from a check, the time spent in each state of each environment
 */
public record Report(
    long samples,
    long start,
    long end,
    long lateSamples,
    Map<String, Result> requirements,
    List<Feed> inputs,
    List<Surprise> surprises,
    List<DataFault> faults,
    List<RaisedAction> actions,
    List<StateCoverage> coverage) {

  /** A report that lists no actions and no coverage. */
  public Report(
      long samples,
      long start,
      long end,
      long lateSamples,
      Map<String, Result> requirements,
      List<Feed> inputs,
      List<Surprise> surprises,
      List<DataFault> faults) {
    this(
        samples,
        start,
        end,
        lateSamples,
        requirements,
        inputs,
        surprises,
        faults,
        List.of(),
        List.of());
  }

  /** The result of one requirement. */
  public Result requirement(String name) {
    Result result = requirements.get(name);
    if (result == null) {
      throw new VergeException("no requirement is called '" + name + "'");
    }
    return result;
  }

  /** The first of the outcomes that applies. Only {@link Outcome#PASSED} is a clean pass. */
  public Outcome outcome() {
    Collection<Result> results = requirements.values();
    if (results.stream().anyMatch(result -> result.verdict() == Verdict.VIOLATED)) {
      return Outcome.VIOLATED;
    }
    if (lateSamples > 0
        || !faults.isEmpty()
        || results.stream()
            .anyMatch(
                result ->
                    result.verdict() == Verdict.UNKNOWN || !result.emptyWindows().isEmpty())) {
      return Outcome.INCONCLUSIVE;
    }
    return results.stream().anyMatch(Result::open) ? Outcome.OPEN : Outcome.PASSED;
  }

  /** A run as a whole, worst first. */
  public enum Outcome {
    /** Some requirement is violated. */
    VIOLATED,
    /** The data does not tell: an unknown verdict, an empty window, a late sample or a fault. */
    INCONCLUSIVE,
    /** The run ended too soon to settle some requirement. */
    OPEN,
    PASSED
  }

  /**
   * How one input was fed.
   *
   * @param values how many new values it had
   * @param longestSilence the longest time without one, after the first
   * @param droppedOutAt when a silence began that counts as a dropout
   */
  public record Feed(Signal signal, long values, long longestSilence, OptionalLong droppedOutAt) {}

  /** An action at a time, with its arguments as {@link Output#exact} gives them. */
  public record RaisedAction(
      long time, String name, List<@Nullable Object> arguments, Map<String, String> objects) {
    /** One that is about no object. */
    public RaisedAction(long time, String name, List<@Nullable Object> arguments) {
      this(time, name, arguments, Map.of());
    }
  }

  /**
   * How long a run was in one state of an environment, in nanoseconds.
   *
   * @param known the time for which no other state was possible
   * @param estimated its share, by belief, of the time for which several were
   */
  public record StateCoverage(String environment, String state, long known, long estimated) {}

  /** Evidence to which an environment's model gave no chance. */
  public record Surprise(String environment, long time) {}

  /** A fault in the values of one input. */
  public sealed interface DataFault {
    String input();

    /** The requirements that it keeps from passing. */
    List<String> requirements();
  }

  /**
   * An input was silent for too long.
   *
   * @param since the time of its last value or, before its first, of the recording's start
   * @param length in nanoseconds
   */
  public record Dropout(
      String input, long since, long length, boolean beforeFirstValue, List<String> requirements)
      implements DataFault {}

  /**
   * A text in the specification never occurred, while one did that differs from it only in letter
   * case or outer space.
   */
  public record Misspelling(String input, String written, String found, List<String> requirements)
      implements DataFault {}
}
