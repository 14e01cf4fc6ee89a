package dev.verge.automata;

import static dev.verge.automata.Prospects.CAN_FAIL;
import static dev.verge.automata.Prospects.CAN_HOLD;
import static dev.verge.automata.Prospects.FAILS_NOW;
import static dev.verge.automata.Prospects.HOLDS_NOW;

import dev.verge.arithmetic.Solver;
import dev.verge.logic.Environment;
import dev.verge.logic.Formula;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stages from one goal to one table. Any of them may throw {@link TooLarge}. */
final class Translation {
  final Budget budget;
  final Diagrams diagrams;
  final Alphabet alphabet;
  final Alternating alternating;
  final Assumption assumption;

  private final Goal goal;
  private final @Nullable Solver solver;

  /** Without a solver, only what is cheap to know of the arithmetic is used. */
  Translation(Goal goal, @Nullable Solver solver, Budget budget) {
    this.goal = goal;
    this.solver = solver;
    this.budget = budget;
    diagrams = new Diagrams(budget);
    Environment assumed = goal.assumed();
    List<Formula> sources =
        new ArrayList<>(assumed == null ? List.of() : Assumption.conditions(assumed));
    sources.add(goal.formula());
    alphabet = new Alphabet(sources, goal.environments(), diagrams);
    alternating = new Alternating(alphabet, diagrams, budget, goal.finite());
    assumption =
        assumed == null ? Assumption.NONE : Assumption.of(assumed, alphabet, diagrams, budget);
  }

  /** The automaton of the formula or of its negation, before it is pruned. */
  Automaton explore(boolean holds, Assumption within) {
    // With primes, the summary takes care of the arithmetic.
    Solver guards = hasPrimes() ? null : solver;
    return Automaton.explore(
        alternating,
        alternating.of(goal.formula(), holds),
        within,
        diagrams,
        guard ->
            guards == null ? alphabet.isConsistent(guard) : alphabet.isPossible(guard, guards));
  }

  /** The same, with only the edges after which it can still accept. */
  Automaton automaton(boolean holds) {
    Automaton automaton = explore(holds, assumption).pruned();
    return hasPrimes() && solver != null
        ? new Lookahead(alphabet, diagrams, solver).restrict(automaton)
        : automaton;
  }

  private boolean hasPrimes() {
    return goal.finite() && alphabet.looksBack();
  }

  /** The automata that tell permanent verdicts; on finite runs they tell the others too. */
  Union sides() {
    return new Union()
        .add(automaton(true), CAN_HOLD, HOLDS_NOW, budget)
        .add(automaton(false), CAN_FAIL, FAILS_NOW, budget);
  }

  /** The automata that a deterministic monitor needs for all its verdicts. */
  Union withTruthSoFar() {
    return goal.finite() ? sides() : sides().add(onLog(true), 0, HOLDS_NOW, budget);
  }

  Deterministic minimal(Union union, int finals) {
    return Deterministic.of(union, diagrams, alphabet.consistent(), finals).minimal(diagrams);
  }

  /**
   * The monitor: minimal and deterministic if that can be built in so many steps.
   *
   * @param finals see {@link Deterministic#of}
   */
  Table table(int finals, int steps) {
    Union union = withTruthSoFar();
    try {
      budget.renew(steps);
      return minimal(union, finals).table(diagrams, alphabet);
    } catch (TooLarge tooManySubsets) {
      budget.renew(Budget.FULL);
      if (!goal.finite()) {
        union.add(onLog(false), 0, FAILS_NOW, budget);
      }
      return union.table(diagrams, alphabet);
    }
  }

  /** The automaton that accepts where the formula, or its negation, is true on the log so far. */
  private Automaton onLog(boolean holds) {
    Alternating soFar = new Alternating(alphabet, diagrams, budget, true);
    int root = soFar.of(goal.formula(), holds);
    return Automaton.explore(soFar, root, Assumption.NONE, diagrams, alphabet::isConsistent)
        .pruned();
  }
}
