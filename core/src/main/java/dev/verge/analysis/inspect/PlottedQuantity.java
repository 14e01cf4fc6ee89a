package dev.verge.analysis.inspect;

import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that a {@link LogReplay} shows after each sample.
 *
 * @param group what it belongs to: an environment, a machine or a requirement; else its own name
 * @param requirements those that it bears on
 * @param labels for states, what each reading stands for; it may grow as the run goes on. Null for
 *     a number
 * @param reading NaN if it is not known
 */
public record PlottedQuantity(
    Kind kind,
    String name,
    String group,
    Set<String> requirements,
    @Nullable List<String> labels,
    DoubleSupplier reading) {

  /** What is shown. */
  public enum Kind {
    INPUT,
    /** The likeliest state of an environment, the mode, or the active states of a machine. */
    STATE,
    BELIEF,
    RISK,
    TIME_TO_VIOLATION,
    PROBABILITY,
    VARIABLE,
    OUTPUT,
    ACTION,
    VERDICT
  }
}
