package dev.verge.automata;

/** A construction has used up its {@link Budget}. */
final class TooLarge extends RuntimeException {
  private static final long serialVersionUID = 1;

  TooLarge() {
    super(null, null, false, false);
  }
}
