package dev.verge.dense;

/** {@code true}, or as its dual {@code false}. */
final class Truism extends Node {
  Truism(boolean dual) {
    super(dual);
  }

  @Override
  void advance(long now, boolean ended) {
    out.fill(now, sign * TOP);
  }
}
