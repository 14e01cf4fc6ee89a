package dev.verge.bench;

/** One window inside another. */
public class Nested extends Recorded {
  static final String TEXT = "require r: G[0,100] F[0,10] x > 5";

  public Nested() {
    super(TEXT, Signals::regular);
  }
}
