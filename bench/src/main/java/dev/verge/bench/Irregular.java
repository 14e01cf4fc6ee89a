package dev.verge.bench;

/** {@link Nested} on uneven times. */
public class Irregular extends Recorded {
  public Irregular() {
    super(Nested.TEXT, Signals::irregular);
  }
}
