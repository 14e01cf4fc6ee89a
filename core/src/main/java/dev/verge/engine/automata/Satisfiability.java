package dev.verge.engine.automata;

import dev.verge.engine.automata.arithmetic.ArithmeticSolver;
import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.JunctionForm;
import dev.verge.lang.logic.CoreForm.LiteralForm;
import dev.verge.lang.logic.CoreForm.NextForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.List;
import java.util.Optional;

/** Questions about formulas that need no monitor. Where one is too hard, the answer is "may". */
public final class Satisfiability {
  private Satisfiability() {}

  /**
   * The truth value that a formula which does not look ahead has at every sample, if it has one. Z3
   * is loaded only if no witness turns up for one of the two values.
   */
  public static Optional<Boolean> constant(Formula condition, List<Environment> environments) {
    try (ArithmeticSolver solver = new ArithmeticSolver(environments)) {
      DecisionDiagrams diagrams = new DecisionDiagrams(new StepBudget(StepBudget.FULL));
      Alphabet alphabet = new Alphabet(List.of(condition), environments, diagrams);
      int guard = alphabet.guard(condition);
      if (!alphabet.isPossible(guard, solver)) {
        return Optional.of(false);
      }
      return alphabet.isPossible(diagrams.not(guard), solver)
          ? Optional.empty()
          : Optional.of(true);
    } catch (TooLarge tooLarge) {
      return Optional.empty();
    }
  }

  /**
   * False only if no run gives a goal, which may have windows, that truth value.
   *
   * @param thorough whether to use Z3 where needed and the full budget, or neither
   */
  public static boolean mayBe(boolean truth, LtlProblem goal, boolean thorough) {
    LtlProblem relaxed = goal.with(relax(goal.formula(), truth));
    try (ArithmeticSolver solver = new ArithmeticSolver(goal.environments())) {
      StepBudget budget = new StepBudget(thorough ? StepBudget.FULL : StepBudget.FULL / 100);
      return !new LtlTranslation(relaxed, thorough ? solver : null, budget)
          .automaton(truth)
          .isEmpty();
    } catch (TooLarge tooLarge) {
      return true;
    }
  }

  /** A formula that automata can take, and that has the given truth value wherever this one has. */
  private static Formula relax(Formula formula, boolean truth) {
    if (AutomatonMonitor.applies(formula)) {
      return formula;
    }
    if (Alphabet.isAtom(formula)) {
      return new Formula.Constant(truth);
    }
    List<Formula> parts = Trees.operands(formula).stream().map(part -> relax(part, truth)).toList();
    return switch (CoreForm.of(formula)) {
      case LiteralForm it -> formula;
      case JunctionForm it -> it.all() ? NormalForm.and(parts) : NormalForm.or(parts);
      case NextForm it -> new Formula.Next(Direction.FUTURE, it.weak(), parts.getFirst());
      case UntilForm it -> withoutWindow(it, parts, truth);
    };
  }

  private static Formula withoutWindow(UntilForm windowed, List<Formula> parts, boolean truth) {
    boolean all = windowed.dual();
    if (all == truth && !windowed.window().equals(Window.ALL)) {
      // All that is sure of a window is that it holds the present sample, if it starts at 0.
      return windowed.window().from() == 0 ? parts.getLast() : new Formula.Constant(truth);
    }
    Formula left = parts.size() == 1 ? new Formula.Constant(!all) : parts.getFirst();
    return all
        ? new Formula.Release(Direction.FUTURE, Window.ALL, left, parts.getLast())
        : new Formula.Until(Direction.FUTURE, Window.ALL, left, parts.getLast());
  }
}
