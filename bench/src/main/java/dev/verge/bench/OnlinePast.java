package dev.verge.bench;

/** Windows that look back, a sample at a time. */
public class OnlinePast extends Live {
  public OnlinePast() {
    super("require r: H[0,100] (x > 5 -> O[0,10] y > 0)");
  }
}
