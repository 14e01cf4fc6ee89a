package dev.verge.engine.window.live;

/** Takes the samples of a live run in which no data is missing. */
public abstract class CertainStream {
  /**
   * Takes a sample, with the robustness of propositional formulas by slot.
   *
   * @param closed no further sample will have a time up to this one
   */
  public abstract void sample(long time, long closed, long[] leaves);
}
