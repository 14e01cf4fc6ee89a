package dev.verge;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An input of a specification.
 *
 * @param declared false if the name is only used, so that its type was inferred
 * @param unit the unit that the specification expects, if it names one
 * @param expires how long a value holds; {@link #NEVER} for {@code expires never}; empty if
 *     unstated
 */
public record Signal(
    String name,
    Type type,
    boolean declared,
    Source source,
    @Nullable String unit,
    OptionalLong expires) {
  /** The {@link #expires} of an input whose value holds through any silence. */
  public static final long NEVER = Long.MAX_VALUE;

  /** An input that reads the column of its own name, and holds its values. */
  public static Signal ofColumn(String name, Type type) {
    return new Signal(name, type, true, new Column(name), null, OptionalLong.empty());
  }

  /** Where an input's values come from. */
  public sealed interface Source {}

  /** A column of the log: the input's own name unless {@code from} gives another. */
  public record Column(String name) implements Source {}

  /** Context reports with a tag, for the location that the input {@code at} names, or for any. */
  public record Reports(String tag, @Nullable String at) implements Source {}

  /** A field of the monitored Java program, as {@code com.acme.Car.speed}. */
  public record Field(String name) implements Source {}

  /** The calls of a method of the monitored Java program, as {@code com.acme.Car.brake}. */
  public record Call(String name) implements Source {}
}
