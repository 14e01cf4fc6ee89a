package dev.verge.bench;

/** {@link Nested}, a sample at a time. */
public class OnlineFuture extends Live {
  public OnlineFuture() {
    super(Nested.TEXT);
  }
}
