package dev.verge.automata;

import dev.verge.Verdict;
import dev.verge.arithmetic.Solver;
import dev.verge.logic.Direction;
import dev.verge.logic.Formula;
import dev.verge.logic.Trees;
import dev.verge.logic.Window;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** A compiled monitor that gives each verdict as early as logic allows. Threads may share it. */
public final class Decider {
  private static final int ALL_FINAL = Prospects.SATISFIED | Prospects.VIOLATED;

  private final Part root;
  private final boolean whole;
  private final boolean solved;

  private Decider(Part root, boolean whole, boolean solved) {
    this.root = root;
    this.whole = whole;
    this.solved = solved;
  }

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
  public static Optional<Decider> compile(Goal goal) {
    return compile(goal, Budget.FULL);
  }

  static Optional<Decider> compile(Goal goal, int subsetSteps) {
    try (Solver solver = new Solver(goal.environments())) {
      Splitter splitter = new Splitter(solver, subsetSteps);
      Part root = splitter.part(goal, ALL_FINAL);
      return Optional.of(new Decider(root, splitter.isExact(), !solver.gaveUp()));
    } catch (TooLarge tooLarge) {
      return Optional.empty();
    }
  }

  /** A goal's monitor as one minimal deterministic table; empty if that is too large. */
  public static Optional<Table> table(Goal goal) {
    try (Solver solver = new Solver(goal.environments())) {
      Table table = new Splitter(solver, Budget.FULL).whole(goal, ALL_FINAL).table();
      return Optional.of(table).filter(Table::isDeterministic);
    } catch (TooLarge tooLarge) {
      return Optional.empty();
    }
  }

  /** The conditions whose truth it needs at each sample. None looks ahead. */
  public List<Formula> atoms() {
    return root.tables().stream().flatMap(table -> table.atoms().stream()).distinct().toList();
  }

  /** Its tables, and how their verdicts combine. */
  public Part root() {
    return root;
  }

  /** Starts a run that will find each atom's keys at the given index. */
  public Decision start(ToIntFunction<Formula> slots) {
    return new Decision(root, slots);
  }

  /** The number of states in all its tables. */
  public int states() {
    return root.tables().stream().mapToInt(Table::states).sum();
  }

  /** False if size forced apart operands that bear on each other, so that verdicts may be late. */
  public boolean isWhole() {
    return whole;
  }

  /** False if the arithmetic was given up somewhere, so that verdicts may be late. */
  public boolean isSolved() {
    return solved;
  }

  /** False only if no run gets that permanent verdict. */
  public boolean mayBecome(Verdict permanent) {
    return root.mayReach(permanent == Verdict.SATISFIED ? Prospects.SATISFIED : Prospects.VIOLATED);
  }

  /** The permanent verdict that it has before any sample, if it has one. */
  public Optional<Verdict> foregone() {
    return Optional.of(Prospects.verdict(atStart(root))).filter(Verdict::isPermanent);
  }

  private static int atStart(Part part) {
    return switch (part) {
      case Part.Whole(Table table) ->
          IntStream.of(table.initial)
              .map(state -> table.prospects[state])
              .reduce(0, (a, b) -> a | b);
      case Part.Split(boolean all, List<Part> parts) ->
          parts.stream()
              .mapToInt(Decider::atStart)
              .reduce((a, b) -> Prospects.combine(all, a, b))
              .orElseThrow();
    };
  }
}
