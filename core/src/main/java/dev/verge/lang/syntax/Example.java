package dev.verge.lang.syntax;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An {@code example} block: a run, and what a specification is expected to make of it.
 *
 * @param constants the specification text that {@code set} gives each constant
 * @param table the header and the rows; empty if the run is in files
 * @param logs files that are joined into the run, relative to the specification
 */
public record Example(
    String name,
    SourcePosition at,
    Map<String, String> constants,
    List<Row> table,
    List<String> logs,
    @Nullable String context,
    List<Expectation> expectations) {

  /** The cells of a row, on a line that is counted from 1. */
  public record Row(int line, List<String> cells) {}

  /** One {@code expect} line. */
  public sealed interface Expectation {
    SourcePosition at();

    /** The requirement or the action that it is about. */
    String name();
  }

  /** {@code expect NAME violated at 2s margin -3}. */
  public record ExpectedResult(
      SourcePosition at, String name, String word, OptionalLong time, OptionalDouble margin)
      implements Expectation {}

  /**
   * {@code expect action NAME(16) at 2s}.
   *
   * @param arguments doubles, strings and Booleans; null if any will do
   */
  public record ExpectedAction(
      SourcePosition at, String name, @Nullable List<Object> arguments, OptionalLong time)
      implements Expectation {}

  /** {@code expect no action NAME}. */
  public record NoAction(SourcePosition at, String name) implements Expectation {}
}
