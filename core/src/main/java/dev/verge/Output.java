package dev.verge;

import org.jspecify.annotations.Nullable;

/** A handle for reading one {@code output} of a {@link Monitor}. */
public interface Output {
  String name();

  Type type();

  /** The value at the last sample: NaN if it is not known, and 0 or 1 for a Boolean. */
  double value();

  /** The exact value: a Double, Long, Rational, Boolean or String; null if it is not known. */
  @Nullable Object exact();
}
