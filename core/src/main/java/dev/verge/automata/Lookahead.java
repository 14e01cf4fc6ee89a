package dev.verge.automata;

import static dev.verge.automata.Diagrams.FALSE;

import dev.verge.arithmetic.Freedom;
import dev.verge.arithmetic.Solver;
import dev.verge.arithmetic.Summary;
import dev.verge.arithmetic.SummaryCache;
import dev.verge.automata.Automaton.Edge;
import dev.verge.logic.Formula;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * With primes, whether a state can still accept depends on the values with which it is entered.
 * This adds that condition to each edge of a pruned finite automaton.
 */
record Lookahead(Alphabet alphabet, Diagrams diagrams, Solver solver) {
  Automaton restrict(Automaton automaton) {
    if (mayAlwaysEnd(automaton) || isNeverStuck(automaton)) {
      return automaton;
    }
    List<Summary.Step> steps = new ArrayList<>();
    for (int state = 0; state < automaton.size(); state++) {
      for (Edge edge : automaton.edges().get(state)) {
        steps.add(new Summary.Step(state, alphabet.formula(edge.guard()), edge.to()));
      }
    }
    List<Formula> conditions =
        solver.summarise(automaton.size(), steps, SummaryCache.USER).conditions();
    List<List<Edge>> edges = new ArrayList<>();
    for (int state = 0; state < automaton.size(); state++) {
      edges.add(new ArrayList<>());
      for (Edge edge : automaton.edges().get(state)) {
        Formula condition = edge.to() == Automaton.END ? Formula.TRUE : conditions.get(edge.to());
        int guard = diagrams.and(edge.guard(), alphabet.opaque(condition));
        if (guard != FALSE && !conditions.get(state).equals(Formula.FALSE)) {
          edges.getLast().add(new Edge(guard, edge.to(), edge.owed()));
        }
      }
    }
    return new Automaton(true, automaton.places(), edges).pruned();
  }

  /** Whether it accepts every log that it can read, as that of {@code G x' >= x} does. */
  private boolean mayAlwaysEnd(Automaton automaton) {
    for (List<Edge> leaving : automaton.edges()) {
      int ending = guardsTo(leaving, to -> to == Automaton.END);
      if (diagrams.andNot(guardsTo(leaving, to -> true), ending) != FALSE) {
        return false;
      }
    }
    return automaton.isEmpty() || canBeMet(guardsTo(automaton.edges().getFirst(), to -> true));
  }

  /** Whether each state has a way to the end that no earlier values can block. */
  private boolean isNeverStuck(Automaton automaton) {
    BitSet free = new BitSet();
    int before;
    do {
      before = free.cardinality();
      for (int state = automaton.size() - 1; state >= 0; state--) {
        List<Edge> leaving = automaton.edges().get(state);
        if (!free.get(state)
            && canBeMet(guardsTo(leaving, to -> to == Automaton.END || free.get(to)))) {
          free.set(state);
        }
      }
    } while (free.cardinality() > before);
    return before == automaton.size();
  }

  private int guardsTo(List<Edge> edges, IntPredicate targets) {
    int guard = FALSE;
    for (Edge edge : edges) {
      guard = targets.test(edge.to()) ? diagrams.or(guard, edge.guard()) : guard;
    }
    return guard;
  }

  /** True only if some sample meets the guard whatever came before. */
  private boolean canBeMet(int guard) {
    List<Formula> atoms = alphabet.atoms();
    int regardless = guard;
    for (int atom = 0; atom < atoms.size(); atom++) {
      int holds = diagrams.test(atom);
      if ((diagrams.andNot(holds, guard) == FALSE && Freedom.canMake(atoms.get(atom), true))
          || (diagrams.or(holds, guard) == Diagrams.TRUE
              && Freedom.canMake(atoms.get(atom), false))) {
        return true;
      }
      if (alphabet.looksBack(atom)) {
        regardless = diagrams.forAll(atom, regardless);
      }
    }
    return alphabet.isPossible(regardless, solver);
  }
}
