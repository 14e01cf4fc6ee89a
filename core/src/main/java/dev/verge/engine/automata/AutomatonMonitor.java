package dev.verge.engine.automata;

import dev.verge.Verdict;
import dev.verge.engine.automata.arithmetic.ArithmeticSolver;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * A compiled monitor that gives each verdict as early as logic allows. Threads may share it.
 *
 * @param root its tables, and how their verdicts combine
 * @param isWhole false if size forced apart operands that bear on each other, so that verdicts may
 *     be late
 * @param isSolved false if the arithmetic was given up somewhere, so that verdicts may be late
 */
public record AutomatonMonitor(MonitorPart root, boolean isWhole, boolean isSolved) {
  private static final int ALL_FINAL = VerdictFlags.SATISFIED | VerdictFlags.VIOLATED;

  /**
   * Whether no future operator of a formula in normal form has a window or is inside a past one.
   */
  public static boolean applies(Formula formula) {
    return !Trees.any(
        formula,
        part ->
            part instanceof Formula.Temporal temporal
                && (temporal.direction() == Direction.PAST
                    ? Trees.looksAhead(part)
                    : part instanceof Formula.Windowed windowed
                        && !windowed.window().equals(Window.ALL)));
  }

  /** Compiles a goal to which this {@link #applies}; empty if its automata are too large. */
  public static Optional<AutomatonMonitor> compile(LtlProblem goal) {
    return compile(goal, StepBudget.FULL);
  }

  static Optional<AutomatonMonitor> compile(LtlProblem goal, int subsetSteps) {
    try (ArithmeticSolver solver = new ArithmeticSolver(goal.environments())) {
      MonitorDecomposer splitter = new MonitorDecomposer(solver, subsetSteps);
      MonitorPart root = splitter.part(goal, ALL_FINAL);
      return Optional.of(new AutomatonMonitor(root, splitter.isExact(), !solver.gaveUp()));
    } catch (TooLarge tooLarge) {
      return Optional.empty();
    }
  }

  /** A goal's monitor as one minimal deterministic table; empty if that is too large. */
  public static Optional<TransitionTable> table(LtlProblem goal) {
    try (ArithmeticSolver solver = new ArithmeticSolver(goal.environments())) {
      TransitionTable table =
          new MonitorDecomposer(solver, StepBudget.FULL).whole(goal, ALL_FINAL).table();
      return Optional.of(table).filter(TransitionTable::isDeterministic);
    } catch (TooLarge tooLarge) {
      return Optional.empty();
    }
  }

  /** The conditions whose truth it needs at each sample. None looks ahead. */
  public List<Formula> atoms() {
    return root.tables().stream().flatMap(table -> table.atoms().stream()).distinct().toList();
  }

  /** Starts a run that will find each atom's robustness values at the given index. */
  public AutomatonRun start(ToIntFunction<Formula> slots) {
    return new AutomatonRun(root, slots);
  }

  /** The number of states in all its tables. */
  public int states() {
    return root.tables().stream().mapToInt(TransitionTable::states).sum();
  }

  /** False only if no run gets that permanent verdict. */
  public boolean mayBecome(Verdict permanent) {
    return root.mayReach(
        permanent == Verdict.SATISFIED ? VerdictFlags.SATISFIED : VerdictFlags.VIOLATED);
  }

  /** The permanent verdict that it has before any sample, if it has one. */
  public Optional<Verdict> foregone() {
    return Optional.of(VerdictFlags.verdict(atStart(root))).filter(Verdict::isPermanent);
  }

  private static int atStart(MonitorPart part) {
    return switch (part) {
      case MonitorPart.Whole(TransitionTable table) ->
          IntStream.of(table.initial)
              .map(state -> table.prospects[state])
              .reduce(0, (a, b) -> a | b);
      case MonitorPart.Split(boolean all, List<MonitorPart> parts) ->
          parts.stream()
              .mapToInt(AutomatonMonitor::atStart)
              .reduce((a, b) -> VerdictFlags.combine(all, a, b))
              .orElseThrow();
    };
  }
}
