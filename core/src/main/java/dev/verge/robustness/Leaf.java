package dev.verge.robustness;

/** The keys of a propositional formula, which come from outside. */
final class Leaf extends Node {
  final int slot;

  Leaf(int slot) {
    this.slot = slot;
  }
}
