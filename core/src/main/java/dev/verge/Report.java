package dev.verge;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What a run showed.
 *
 * @param start the time of the first sample
 * @param end the time of the last
 * @param lateSamples live samples that were not later than the clock
 * @param requirements by name, in the order written
 * @param inputs how each input was fed, in the order of {@link Specification#inputs}
 */
public record Report(
    long samples,
    long start,
    long end,
    long lateSamples,
    Map<String, Result> requirements,
    List<Feed> inputs,
    List<Surprise> surprises) {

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
        || inputs.stream().anyMatch(feed -> feed.droppedOutAt().isPresent())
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
    /** The data does not tell: an unknown verdict, an empty window, a late sample or a dropout. */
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
   * @param droppedOutAt the time of the last value before the first silence that counts as a
   *     dropout
   */
  public record Feed(Signal signal, long values, long longestSilence, OptionalLong droppedOutAt) {}

  /** Evidence to which an environment's model gave no chance. */
  public record Surprise(String environment, long time) {}
}
