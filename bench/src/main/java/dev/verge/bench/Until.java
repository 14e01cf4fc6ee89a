package dev.verge.bench;

/** A wide until. */
public class Until extends Recorded {
  public Until() {
    super("require r: x > -12 U[0,1000] y > 9", Signals::regular);
  }
}
