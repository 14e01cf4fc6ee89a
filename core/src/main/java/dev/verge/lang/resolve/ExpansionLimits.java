package dev.verge.lang.resolve;

import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.syntax.SourcePosition;
import org.jspecify.annotations.Nullable;

/** Limits on what definitions may grow to when they are written out. */
final class ExpansionLimits {
  /** The most names, numbers and operators in one formula or term. */
  static final int MAX_SIZE = 200_000;

  /** The same, for a whole specification. */
  static final int MAX_TOTAL = 2_000_000;

  /** Each level of operators may pass through a definition, an argument and a comparison. */
  private static final int MAX_DESCENT = 6 * SourcePosition.MAX_NESTING;

  private int total;
  private int size;
  private int descent;
  private @Nullable SourcePosition top;

  /** Counts one expression, until {@link #leave}. */
  void enter(SourcePosition at) {
    if (descent++ == 0) {
      size = 0;
      top = at;
    } else if (descent > MAX_DESCENT) {
      throw at.tooDeep();
    }
    spend(at);
  }

  void leave() {
    descent--;
  }

  void spend(SourcePosition at) {
    SourcePosition whole = top == null ? at : top;
    if (++size > MAX_SIZE) {
      throw whole.error("written out, this is larger than the limit of " + MAX_SIZE + " parts");
    } else if (++total > MAX_TOTAL) {
      throw whole.error(
          "written out, the specification is larger than the limit of " + MAX_TOTAL + " parts");
    }
  }

  /** Refuses operators nested too deep. Atoms and changes of type are not levels. */
  static Formula shallow(Formula formula, SourcePosition at) {
    check(formula, 0, at);
    return formula;
  }

  static Term shallow(Term term, SourcePosition at) {
    check(term, 0, at);
    return term;
  }

  /** The number of atoms in a formula's normal form. */
  static long atoms(Formula formula, SourcePosition at) {
    return check(formula, 0, at);
  }

  /** Gives the number of atoms in normal form, which repeats operands of {@code <->} and W. */
  private static long check(Formula formula, int above, SourcePosition at) {
    boolean atom = formula instanceof Formula.Atom;
    int depth = atom ? above : deeper(above, at);
    long atoms = atom ? 1 : 0;
    long last = 0;
    for (Formula operand : Trees.operands(formula)) {
      last = check(operand, depth, at);
      atoms += last;
    }
    for (Term term : Trees.terms(formula)) {
      atoms += check(term, depth, at);
    }
    atoms +=
        formula instanceof Formula.Iff ? atoms : formula instanceof Formula.WeakUntil ? last : 0;
    // A choice has its condition and its first branch twice.
    atoms += formula instanceof Formula.Conditional ? atoms - last : 0;
    if (atoms > MAX_SIZE) {
      throw at.error(
          "written out, this is larger than the limit of "
              + MAX_SIZE
              + " parts: each level of '<->', W or 'if' doubles what is inside it");
    }
    return atoms;
  }

  private static long check(Term term, int above, SourcePosition at) {
    long atoms = 0;
    if (term instanceof Term.OfFormula it) {
      atoms = check(it.condition(), term instanceof Term.Truth ? above : deeper(above, at), at);
    } else if (term instanceof Term.Binder binder) {
      atoms = check(binder.body(), deeper(above, at), at);
      if (binder instanceof Term.Reduction reduction) {
        atoms += check(reduction.operand(), deeper(above, at), at);
      }
    }
    boolean free = term instanceof Term.Widen || term instanceof Term.Shift;
    for (Term operand : Trees.operands(term)) {
      atoms += check(operand, free ? above : deeper(above, at), at);
    }
    return atoms;
  }

  private static int deeper(int depth, SourcePosition at) {
    if (depth == SourcePosition.MAX_NESTING) {
      throw at.tooDeep();
    }
    return depth + 1;
  }
}
