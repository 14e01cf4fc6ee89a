package dev.verge.probability;

import dev.verge.state.Stateful;

/** The probability that a {@link Shape}'s condition has always held, under one reading. */
abstract class Survival implements Stateful {
  /** That probability and its complement, each computed by itself. */
  double kept = 1;

  double lost;

  /** Takes the present sample; the condition applies to it if it is {@code inside} the window. */
  abstract void sample(boolean inside);
}
