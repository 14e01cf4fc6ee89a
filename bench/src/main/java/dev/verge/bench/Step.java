package dev.verge.bench;

/** The cruise-control requirement. */
public class Step extends ObservedCruise {
  public Step() {
    super(KEEPS_DISTANCE);
  }
}
