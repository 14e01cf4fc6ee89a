package dev.verge.machine;

import dev.verge.Type;
import dev.verge.expression.Layout;
import dev.verge.logic.Term;
import java.util.List;

/** The plan into which charts are compiled. */
public interface Host extends Layout {
  /** Adds cells of these types, and returns the first. */
  int allocate(List<Type> more);

  /** The type of each cell so far. */
  List<Type> types();

  /** The inputs that a term reads, at any depth. */
  int[] inputsOf(Term term);
}
