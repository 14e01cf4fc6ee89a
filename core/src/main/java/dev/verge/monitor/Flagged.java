package dev.verge.monitor;

import dev.verge.Requirement;

/** A requirement or machine, as rules see it. */
interface Flagged extends Requirement {
  /** The value of {@code violated(name)}, or else of {@code unknown(name)}. */
  boolean flag(boolean violated);
}
