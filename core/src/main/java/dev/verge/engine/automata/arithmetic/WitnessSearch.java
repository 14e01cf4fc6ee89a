package dev.verge.engine.automata.arithmetic;

import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * A short local search, in exact arithmetic, for values that make some formulas true. Finding none
 * proves nothing.
 */
final class WitnessSearch {
  private static final int ROUNDS_PER_FORMULA = 8;
  private static final int EXTRA_ROUNDS = 24;

  /** How far a blind move may go, to get past a kink such as that of a remainder. */
  private static final int JUMP = 100;

  /** Roots of roots grow ever longer, and arithmetic on them ever slower. */
  private static final int MAX_DENOMINATOR_BITS = 128;

  private static final Rational NUDGE = Rational.of(1, 1024);

  /** A formula, its comparisons, and their unknowns. */
  private record Goal(Formula formula, List<Formula.Compare> comparisons, List<Term> variables) {}

  private final List<Goal> goals = new ArrayList<>();
  private final Map<Term, Rational> values = new LinkedHashMap<>();
  private final SplittableRandom random = new SplittableRandom(0);

  private WitnessSearch(List<Formula> formulas) {
    for (Formula formula : formulas) {
      List<Formula.Compare> comparisons = new ArrayList<>();
      Set<Term> variables = new LinkedHashSet<>();
      collect(formula, comparisons, variables);
      goals.add(new Goal(formula, comparisons, List.copyOf(variables)));
    }
  }

  /** Takes Boolean combinations of comparisons. */
  static boolean exists(List<Formula> formulas) {
    return new WitnessSearch(formulas).search();
  }

  private static void collect(Formula formula, List<Formula.Compare> found, Set<Term> variables) {
    if (formula instanceof Formula.Compare compare) {
      found.add(compare);
      LinearTerms.variables(compare.left(), variables);
      LinearTerms.variables(compare.right(), variables);
    }
    Trees.operands(formula).forEach(operand -> collect(operand, found, variables));
  }

  private boolean search() {
    for (int round = 0; round < EXTRA_ROUNDS + ROUNDS_PER_FORMULA * goals.size(); round++) {
      List<Goal> failing = failing(goals);
      if (failing.isEmpty()) {
        return true;
      }
      Goal goal = failing.get(random.nextInt(failing.size()));
      if (goal.variables.isEmpty()) {
        return false;
      }
      improve(goal.variables.get(random.nextInt(goal.variables.size())), goal);
    }
    return false;
  }

  private List<Goal> failing(List<Goal> among) {
    return among.stream().filter(goal -> !holds(goal.formula)).toList();
  }

  /** Moves one unknown to where one goal holds, if it can, and the fewest others fail. */
  private void improve(Term variable, Goal wanted) {
    List<Goal> affected = goals.stream().filter(goal -> goal.variables.contains(variable)).toList();
    Rational best = Rational.ZERO;
    double least = Double.POSITIVE_INFINITY;
    for (Rational candidate : candidates(variable, affected)) {
      values.put(variable, candidate);
      List<Goal> failing = failing(affected);
      double cost = failing.size() + (failing.contains(wanted) ? 2 : 0) + random.nextDouble();
      if (cost < least) {
        least = cost;
        best = candidate;
      }
    }
    values.put(variable, best);
  }

  /** Values on and beside those at which a comparison would turn, were it linear. */
  private List<Rational> candidates(Term variable, List<Goal> affected) {
    List<Rational> cuts = new ArrayList<>();
    for (int state = 0; state < EnvironmentCases.range(variable); state++) {
      cuts.add(Rational.of(state));
    }
    if (!cuts.isEmpty()) {
      return cuts;
    }
    Rational here = value(variable);
    cuts.add(here);
    cuts.add(here.add(Rational.of(random.nextInt(-JUMP, JUMP))));
    for (Goal goal : affected) {
      goal.variables.forEach(other -> cuts.add(value(other)));
      for (Formula.Compare compare : goal.comparisons) {
        values.put(variable, here.add(Rational.ONE));
        Rational there = difference(compare);
        values.put(variable, here);
        Rational slope = there.subtract(difference(compare));
        if (slope.signum() != 0) {
          Rational root = here.subtract(difference(compare).divide(slope));
          if (root.denominator().bitLength() <= MAX_DENOMINATOR_BITS) {
            cuts.addAll(List.of(root, root.add(NUDGE), root.subtract(NUDGE)));
          }
        }
      }
    }
    return AtomRegions.around(cuts, variable.type() == Type.INT);
  }

  private boolean holds(Formula formula) {
    if (formula instanceof Formula.Compare compare) {
      return compare.relation().holds(difference(compare).signum());
    }
    if (formula instanceof Formula.Not not) {
      return !holds(not.operand());
    }
    boolean all = formula instanceof Formula.And;
    for (Formula operand : Trees.operands(formula)) {
      if (holds(operand) != all) {
        return !all;
      }
    }
    return all;
  }

  private Rational difference(Formula.Compare compare) {
    return value(compare.left()).subtract(value(compare.right()));
  }

  private Rational value(Term term) {
    if (LinearTerms.isVariable(term)) {
      return values.getOrDefault(term, Rational.ZERO);
    }
    if (LinearTerms.isLiteral(term)) {
      // Each text stands for a number of its own.
      Rational number =
          term instanceof Term.Text ? Rational.of(values.size()) : LinearTerms.number(term);
      return number == null ? Rational.ZERO : values.computeIfAbsent(term, unused -> number);
    }
    List<Term> operands = Trees.operands(term);
    Rational first = value(operands.getFirst());
    return term instanceof Term.Apply apply
        ? apply.operator().apply(first, operands.size() == 1 ? first : value(operands.getLast()))
        : first;
  }
}
