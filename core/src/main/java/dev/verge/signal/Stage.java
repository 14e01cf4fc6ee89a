package dev.verge.signal;

import dev.verge.state.Stateful;

/** Computes some cells at each sample, from the inputs and the cells of earlier stages. */
public interface Stage extends Stateful {
  void sample(long time);

  /** Time passes without a sample. */
  default void advance(long time) {}
}
