package dev.verge.automata;

/**
 * One way for an alternating automaton to read a sample.
 *
 * @param next the states that must all accept from the next sample on
 * @param owed the untils that it puts off; on finite runs, {@link #ANOTHER_SAMPLE} or nothing
 */
record Move(int guard, Bits next, Bits owed) {
  static final Bits ANOTHER_SAMPLE = Bits.of(0);

  int weight() {
    return next.size() + owed.size();
  }

  boolean asksAtLeast(Move other) {
    return next.containsAll(other.next) && owed.containsAll(other.owed);
  }
}
