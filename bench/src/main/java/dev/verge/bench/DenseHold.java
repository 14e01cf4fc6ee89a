package dev.verge.bench;

/** {@link Nested} over all instants, with each value lasting until the next. */
public class DenseHold extends Recorded {
  public DenseHold() {
    super("dense hold\n" + Nested.TEXT, Signals::regular);
  }
}
