package dev.verge.bench;

/** The cruise-control requirement. */
public class Step extends Cruise {
  public Step() {
    super("require keeps_distance: G (exist -> gap >= stopping)");
  }
}
