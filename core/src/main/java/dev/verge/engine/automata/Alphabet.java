package dev.verge.engine.automata;

import static dev.verge.engine.automata.DecisionDiagrams.FALSE;
import static dev.verge.engine.automata.DecisionDiagrams.TRUE;

import dev.verge.engine.automata.arithmetic.ArithmeticSolver;
import dev.verge.engine.automata.arithmetic.AtomRegions;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The atoms of some formulas, and which combinations of them a sample can have. A past operator is
 * an atom too: what is inside it is not looked at.
 */
final class Alphabet {
  /** How many of a guard's cases are searched for a witness before Z3 is asked. */
  private static final int MAX_SEARCHES = 6;

  private final DecisionDiagrams diagrams;
  private final Interner<Formula> atoms = new Interner<>();
  private final Map<Formula, Integer> guards = new HashMap<>();
  private final Map<Integer, Formula> formulas = new HashMap<>();
  private final Map<Integer, Boolean> possible = new HashMap<>();
  private boolean plain = true;
  private final BitSet lookingBack = new BitSet();

  /** Holds for every letter that a sample can have. */
  private int consistent = TRUE;

  Alphabet(List<Formula> sources, List<Environment> environments, DecisionDiagrams diagrams) {
    this.diagrams = diagrams;
    Map<Object, Set<Formula>> bySubject = new LinkedHashMap<>();
    Set<Formula> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    sources.forEach(source -> collect(source, seen, bySubject));
    // Atoms about one subject are neighbours, which keeps `consistent` linear in the subjects.
    List<Integer> constraints = new ArrayList<>();
    for (Set<Formula> related : bySubject.values()) {
      StepBudget.require(atoms.size() + related.size() <= StepBudget.MAX_ATOMS);
      constraints.add(add(List.copyOf(related), environments));
    }
    for (int constraint : constraints.reversed()) {
      consistent = diagrams.and(constraint, consistent);
    }
  }

  static boolean isAtom(Formula formula) {
    return formula instanceof Formula.Atom
        || (formula instanceof Formula.Temporal past && past.direction() == Direction.PAST);
  }

  private static void collect(Formula formula, Set<Formula> seen, Map<Object, Set<Formula>> found) {
    if (formula instanceof Formula.Constant || !seen.add(formula)) {
      return;
    }
    if (isAtom(formula)) {
      found
          .computeIfAbsent(AtomRegions.subject(formula), unused -> new LinkedHashSet<>())
          .add(formula);
    } else {
      Trees.operands(formula).forEach(operand -> collect(operand, seen, found));
    }
  }

  /** Adds the atoms about one subject, one for each way to split its regions. */
  private int add(List<Formula> related, List<Environment> environments) {
    AtomRegions regions = AtomRegions.of(related, environments);
    Map<BitSet, Integer> splits = new LinkedHashMap<>();
    for (int index = 0; index < related.size(); index++) {
      Formula atom = related.get(index);
      BitSet inside = regions.byAtom().get(index);
      BitSet outside = (BitSet) inside.clone();
      outside.flip(0, regions.count());
      Integer opposite = splits.get(outside);
      if (inside.isEmpty() || outside.isEmpty()) {
        guards.put(atom, inside.isEmpty() ? FALSE : TRUE);
      } else if (opposite != null) {
        guards.put(atom, diagrams.not(opposite));
      } else {
        guards.put(atom, splits.computeIfAbsent(inside, unused -> diagrams.test(atoms.of(atom))));
        plain &= AtomRegions.isPlain(atom);
        int number = diagrams.atom(guard(atom));
        if (!Trees.find(atom, Term.Shift.class).isEmpty()) {
          lookingBack.set(number);
        }
      }
    }
    List<Map.Entry<BitSet, Integer>> lastFirst = List.copyOf(splits.entrySet()).reversed();
    int some = FALSE;
    for (int region = 0; region < regions.count(); region++) {
      int letter = TRUE;
      for (Map.Entry<BitSet, Integer> split : lastFirst) {
        boolean holds = split.getKey().get(region);
        letter = diagrams.choose(split.getValue(), holds ? letter : FALSE, holds ? FALSE : letter);
      }
      some = diagrams.or(some, letter);
    }
    return some;
  }

  List<Formula> atoms() {
    return atoms.values();
  }

  Formula atom(int index) {
    return atoms.get(index);
  }

  /** Whether an atom reads an earlier sample, as those with primes do in normal form. */
  boolean looksBack() {
    return !lookingBack.isEmpty();
  }

  boolean looksBack(int atom) {
    return lookingBack.get(atom);
  }

  int consistent() {
    return consistent;
  }

  /** The guard of a part of the sources that does not look ahead. */
  int guard(Formula formula) {
    if (formula instanceof Formula.Constant || isAtom(formula)) {
      return guards.containsKey(formula) ? guards.get(formula) : opaque(formula);
    }
    if (formula instanceof Formula.Not not) {
      return diagrams.not(guard(not.operand()));
    }
    boolean all = formula instanceof Formula.And;
    int guard = all ? TRUE : FALSE;
    for (Formula operand : Trees.operands(formula).reversed()) {
      guard = all ? diagrams.and(guard(operand), guard) : diagrams.or(guard(operand), guard);
    }
    return guard;
  }

  /** The guard of any further condition, taken as one atom. */
  int opaque(Formula condition) {
    if (condition instanceof Formula.Constant constant) {
      return constant.value() ? TRUE : FALSE;
    }
    StepBudget.require(atoms.size() < StepBudget.MAX_ATOMS);
    return guards.computeIfAbsent(condition, unused -> diagrams.test(atoms.of(condition)));
  }

  /** A guard as a formula that shares its parts as the diagram does. */
  Formula formula(int guard) {
    Formula formula =
        DecisionDiagrams.isLeaf(guard) ? new Formula.Constant(guard == TRUE) : formulas.get(guard);
    if (formula == null) {
      int atom = diagrams.atom(guard);
      List<Formula> cases = new ArrayList<>();
      for (boolean value : List.of(true, false)) {
        int rest = diagrams.given(guard, atom, value);
        Formula literal = value ? atom(atom) : new Formula.Not(atom(atom));
        if (rest != FALSE) {
          cases.add(rest == TRUE ? literal : new Formula.And(List.of(literal, formula(rest))));
        }
      }
      formula = cases.size() == 1 ? cases.getFirst() : new Formula.Or(cases);
      formulas.put(guard, formula);
    }
    return formula;
  }

  /** Whether some sample may make a guard true, as far as the atoms' subjects tell. */
  boolean isConsistent(int guard) {
    return diagrams.and(guard, consistent) != FALSE;
  }

  /** Whether some sample may make a guard true. Z3 is the last resort. */
  boolean isPossible(int guard, ArithmeticSolver solver) {
    if (plain) {
      return isConsistent(guard);
    }
    return possible.computeIfAbsent(guard, unused -> search(guard, solver));
  }

  private boolean search(int guard, ArithmeticSolver solver) {
    int untried = diagrams.and(guard, consistent);
    if (untried == FALSE) {
      return false;
    }
    for (int tries = 0; tries < MAX_SEARCHES && untried != FALSE; tries++) {
      List<Formula> literals = new ArrayList<>();
      untried = diagrams.andNot(untried, pickCase(guard, untried, tries % 2 == 0, literals));
      if (literals.isEmpty() || solver.findsWitness(literals)) {
        return true;
      }
    }
    if (solver.isPossible(formula(guard))) {
      return true;
    }
    consistent = diagrams.andNot(consistent, guard);
    return false;
  }

  /** A path through a guard that meets {@code within}; its arithmetic goes to {@code literals}. */
  private int pickCase(int guard, int within, boolean preferred, List<Formula> literals) {
    if (guard == TRUE) {
      return TRUE;
    }
    int atom = Math.min(diagrams.atom(guard), diagrams.atom(within));
    boolean value = (diagrams.given(within, atom, preferred) != FALSE) == preferred;
    int rest =
        pickCase(
            diagrams.given(guard, atom, value),
            diagrams.given(within, atom, value),
            preferred,
            literals);
    if (atom != diagrams.atom(guard)) {
      return rest;
    }
    if (atom(atom) instanceof Formula.Compare || atom(atom) instanceof Formula.InState) {
      literals.add(value ? atom(atom) : new Formula.Not(atom(atom)));
    }
    return diagrams.choose(diagrams.test(atom), value ? rest : FALSE, value ? FALSE : rest);
  }
}
