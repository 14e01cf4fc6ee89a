package dev.verge.bench;

/** {@link Nested} over all instants, on straight lines between the samples. */
public class Dense extends Recorded {
  public Dense() {
    super("dense linear\n" + Nested.TEXT, Signals::regular);
  }
}
