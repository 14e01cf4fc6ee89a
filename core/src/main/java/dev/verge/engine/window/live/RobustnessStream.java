package dev.verge.engine.window.live;

import dev.verge.engine.state.Stateful;
import org.jspecify.annotations.Nullable;

/** Hands on a formula's robustness at every sample of a live run, each as soon as it is final. */
public interface RobustnessStream extends Stateful {
  /** Takes a sample. The two arrays are the same one where nothing is missing. */
  void sample(long time, long closed, long[] lower, long[] upper);

  /** What may be given the next samples instead, until one has missing data; null if nothing. */
  default @Nullable CertainStream shortcut() {
    return null;
  }

  /** Time passes without a sample. */
  void advance(long time);

  /** Ends the run, which makes the rest final. */
  void finish();
}
