package dev.verge.flow;

/** A formula over evenly spaced samples, as code that {@link LaneWriter} generates. */
public abstract class Lane {
  /** Takes one sample's keys by slot, and returns the formula's key at a fixed lag behind it. */
  public abstract long step(long[] keys, long[] rings);
}
