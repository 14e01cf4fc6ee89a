package dev.verge;

import java.util.Locale;

/** What is known of a requirement after a sample. */
public enum Verdict {
  /** True however the run goes on. */
  SATISFIED,
  /** False however the run goes on. */
  VIOLATED,
  /** True on the samples so far. */
  CURRENTLY_SATISFIED,
  /** False on the samples so far: an obligation is open. */
  CURRENTLY_VIOLATED,
  /** The data does not tell. */
  UNKNOWN;

  /** Whether no later sample can change this verdict. */
  public boolean isPermanent() {
    return this == SATISFIED || this == VIOLATED;
  }

  /** The name that reports use, such as {@code currently_satisfied}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
