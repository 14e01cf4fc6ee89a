package dev.verge.arithmetic;

/** Z3 used up its budget before it had an answer. */
final class Undecided extends RuntimeException {
  private static final long serialVersionUID = 1;

  Undecided() {
    super(null, null, false, false);
  }
}
