package dev.verge.engine.automata;

import dev.verge.engine.automata.arithmetic.ArithmeticSolver;
import dev.verge.lang.logic.ConnectedComponents;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a goal in parts. Operands that share no input have separate monitors, at no loss; those
 * that do are parted only if their common monitor would be too large.
 */
final class MonitorDecomposer {
  /** So few operands are tried together first: one table steps faster than several. */
  private static final int FEW = 3;

  /** What a part costs besides its translation. This bounds the number of parts. */
  private static final int STEPS_PER_PART = 2000;

  /** For all attempts together, since each part of a split may fail and be split in turn. */
  private final StepBudget total = new StepBudget(5 * StepBudget.FULL);

  private final ArithmeticSolver solver;
  private final int subsetSteps;
  private boolean exact = true;

  /** {@code subsetSteps} is the budget for making one table deterministic. */
  MonitorDecomposer(ArithmeticSolver solver, int subsetSteps) {
    this.solver = solver;
    this.subsetSteps = subsetSteps;
  }

  /** Whether no parts were separated that bear on each other. */
  boolean isExact() {
    return exact;
  }

  /** Compiles a goal; for {@code finals} see {@link SubsetConstruction#of}. */
  MonitorPart part(LtlProblem whole, int finals) {
    total.spend(STEPS_PER_PART);
    Set<Object> assumed = mentions(whole.assumed());
    Formula formula = whole.formula();
    LtlProblem goal =
        Collections.disjoint(assumed, mentions(formula)) ? whole.withoutAssumption() : whole;
    boolean all = formula instanceof Formula.And || formula instanceof Formula.Always;
    List<Formula> operands = operands(formula, all);
    if (operands.size() == 1) {
      return whole(goal, finals);
    }
    List<Formula> groups = groups(operands, assumed, all);
    // The parts of a finite run end together, which matters unless each can be stretched at will.
    boolean tied =
        goal.finite()
            && (goal.assumed() != null || Trees.any(formula, part -> part instanceof Formula.Next));
    if (groups.size() == 1 || tied || operands.size() <= FEW) {
      try {
        return whole(goal, finals);
      } catch (TooLarge together) {
        exact &= groups.size() > 1 && !tied;
      }
    }
    int decisive =
        goal.finite() ? finals : finals & (all ? VerdictFlags.VIOLATED : VerdictFlags.SATISFIED);
    List<Formula> parts = groups.size() > 1 ? groups : operands;
    return new MonitorPart.Split(
        all, parts.stream().map(each -> part(goal.with(each), decisive)).toList());
  }

  MonitorPart.Whole whole(LtlProblem goal, int finals) {
    StepBudget budget = new StepBudget(StepBudget.FULL);
    try {
      return new MonitorPart.Whole(
          new LtlTranslation(goal, solver, budget).table(finals, subsetSteps));
    } finally {
      total.spend(budget.spent());
    }
  }

  /**
   * The conjuncts, with {@code G} moved inwards; or the disjuncts, with {@code F} moved inwards.
   */
  private static List<Formula> operands(Formula formula, boolean all) {
    List<Formula> found = new ArrayList<>();
    if (!Trees.looksAhead(formula)) {
      found.add(formula);
    } else if (all ? formula instanceof Formula.And : formula instanceof Formula.Or) {
      Trees.operands(formula).forEach(operand -> found.addAll(operands(operand, all)));
    } else if (all && formula instanceof Formula.Always always) {
      for (Formula inner : operands(always.operand(), true)) {
        found.add(new Formula.Always(Direction.FUTURE, Window.ALL, inner));
      }
    } else if (!all && formula instanceof Formula.Eventually eventually) {
      for (Formula inner : operands(eventually.operand(), false)) {
        found.add(new Formula.Eventually(Direction.FUTURE, Window.ALL, inner));
      }
    } else {
      found.add(formula);
    }
    return found;
  }

  /** Joins the operands that are linked by what they mention. */
  private static List<Formula> groups(List<Formula> operands, Set<Object> assumed, boolean all) {
    Function<Formula, Set<Object>> links =
        operand -> {
          Set<Object> mentioned = mentions(operand);
          if (!Collections.disjoint(mentioned, assumed)) {
            mentioned.addAll(assumed);
          }
          return mentioned;
        };
    return ConnectedComponents.linked(operands, links).stream()
        .map(group -> all ? NormalForm.and(group) : NormalForm.or(group))
        .toList();
  }

  private static Set<Object> mentions(@Nullable Environment assumed) {
    return assumed == null
        ? Set.of()
        : mentions(new Formula.And(EnvironmentAssumption.conditions(assumed)));
  }

  /** The inputs, environments and other sources on which a formula's truth depends. */
  private static Set<Object> mentions(Formula formula) {
    Set<Object> found = new HashSet<>();
    for (Object part : Trees.find(formula, Object.class)) {
      switch (part) {
        case Formula.InState in -> found.add(in.environment());
        case Formula.InMode in -> found.add(in.modes());
        case Term.Parameter parameter -> found.add(parameter.environment());
        case Term term when Trees.operands(term).isEmpty() && !Trees.isConstant(term) ->
            found.add(term);
        default -> {}
      }
    }
    return found;
  }
}
