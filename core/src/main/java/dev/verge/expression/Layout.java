package dev.verge.expression;

import dev.verge.logic.Term;

/** Says which cell holds what generated code cannot compute by itself. */
public interface Layout {
  /** The cell of an input, or of a term that has a memory. */
  int cell(Term term);

  /**
   * The {@code int} cell with the index of an environment's state, unknown while several are
   * possible. The word after it has a bit for each possible state.
   */
  int stateCell(String environment);
}
