package dev.verge;

import java.util.Locale;

/** The type of a signal or term. The three numeric types widen in the order given. */
public enum Type {
  /** Exact, 64 bits. */
  INT,
  /** An exact fraction. */
  RATIONAL,
  /** A double. */
  REAL,
  BOOL,
  TEXT,
  /** A Boolean that is never held: true only at the samples that set it. */
  EVENT;

  public boolean isNumeric() {
    return this == INT || this == RATIONAL || this == REAL;
  }

  /** The name that specifications use. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
