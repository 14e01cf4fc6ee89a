package dev.verge.engine.environment;

import dev.verge.engine.automata.AutomatonMonitor;
import dev.verge.engine.automata.LtlProblem;
import dev.verge.engine.automata.TransitionTable;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A requirement's monitor together with the environments that it mentions: what an exact {@link
 * ExactRisk} is computed on. Monitors share it.
 */
public final class ProductChain {
  /** The most pairs of a situation and a phase. */
  private static final int MAX_SIZE = 1 << 16;

  private static final int MAX_PHASES = 4096;

  final List<Environment> environments;
  final int situations;

  private final @Nullable TransitionTable table;
  private final PastLtlBits pastBits;

  private ProductChain(
      List<Environment> environments,
      int situations,
      @Nullable TransitionTable table,
      PastLtlBits pastBits) {
    this.environments = environments;
    this.situations = situations;
    this.table = table;
    this.pastBits = pastBits;
  }

  /**
   * The product for a requirement. There is none if the monitor needs more than a finite memory of
   * truth values, as with windows, or if it would be too large.
   */
  public static Optional<ProductChain> of(RequirementDef claim, List<Environment> all) {
    return of(claim, all, term -> false);
  }

  /** The same where the caller supplies the future of some terms, even if they have a memory. */
  public static Optional<ProductChain> of(
      RequirementDef claim, List<Environment> all, Predicate<Term> given) {
    Formula formula = NormalForm.of(claim.formula());
    List<Environment> environments = Environment.mentioned(formula, all);
    double situations = 1;
    for (Environment environment : environments) {
      situations *= environment.states().size();
    }

    if (!isTimeless(formula, given)) {
      return Optional.empty();
    }
    TransitionTable table = null;
    List<Formula> conditions;
    if (formula instanceof Formula.Always always
        && always.direction() == Direction.FUTURE
        && !Trees.looksAhead(always.operand())) {
      conditions = List.of(always.operand());
    } else {
      LtlProblem goal = new LtlProblem(formula, claim.finite(), null, all);
      table = AutomatonMonitor.applies(formula) ? AutomatonMonitor.table(goal).orElse(null) : null;
      if (table == null) {
        return Optional.empty();
      }
      conditions = table.atoms();
    }
    PastLtlBits pastBits = new PastLtlBits(conditions);
    boolean fits =
        pastBits.operators() <= PastLtlBits.MAX_OPERATORS
            && situations * (table == null ? 1 : table.states()) <= MAX_SIZE;
    return fits
        ? Optional.of(new ProductChain(environments, (int) situations, table, pastBits))
        : Optional.empty();
  }

  /** Whether it has no window, and each atom depends on the present inputs and states alone. */
  private static boolean isTimeless(Formula formula, Predicate<Term> given) {
    return !Trees.any(
        formula,
        part ->
            switch (part) {
              case Formula.Windowed windowed -> !windowed.window().equals(Window.ALL);
              case Formula.Constant constant -> false;
              case Formula.InState state -> false;
              case Formula.InMode mode -> false;
              case Formula.Compare compare ->
                  !isPresent(compare.left(), given) || !isPresent(compare.right(), given);
              case Formula.Holds holds -> !isPresent(holds.flag(), given);
              default -> part instanceof Formula.Atom;
            });
  }

  private static boolean isPresent(Term term, Predicate<Term> given) {
    if (given.test(term)) {
      return true;
    } else if (term instanceof Term.Truth(Formula condition)) {
      return Trees.isPropositional(condition) && isTimeless(condition, given);
    }
    boolean plain =
        term instanceof Term.Real
            || term instanceof Term.Exact
            || term instanceof Term.Text
            || term instanceof Term.Read
            || term instanceof Term.Widen
            || term instanceof Term.Apply
            || term instanceof Term.Call
            || term instanceof Term.Table
            || term instanceof Term.Choice
            || term instanceof Term.Parameter;
    return plain && Trees.operands(term).stream().allMatch(it -> isPresent(it, given));
  }

  /** The environments that the requirement reads. */
  public List<Environment> environments() {
    return environments;
  }

  /** The propositional formulas that it reads in each situation, in normal form. */
  public List<Formula> leaves() {
    return pastBits.leaves();
  }

  /** Whether the monitor can have more than one phase, so that the hidden past matters. */
  boolean remembers() {
    return table != null || pastBits.operators() > 0;
  }

  /**
   * The restarting monitor in full; empty if it has more than so many moves. By phase and then by
   * letter, a move is 4 times the next phase plus the {@link Ternary} value of "violated". A letter
   * is the leaves' values in base 3, the first leaf lowest.
   */
  public Optional<List<Integer>> moves(int limit) {
    RestartingMonitor phases = newPhases();
    byte[] letter = new byte[leaves().size()];
    double alphabet = Math.pow(3, letter.length);
    List<Integer> moves = new ArrayList<>();
    for (int phase = 0; phase < phases.count(); phase++) {
      if (phases.count() * alphabet > limit) {
        return Optional.empty();
      }
      for (int number = 0; number < alphabet; number++) {
        for (int leaf = 0, rest = number; leaf < letter.length; leaf++, rest /= 3) {
          letter[leaf] = (byte) (rest % 3);
        }
        moves.add(4 * phases.next(phase, letter, 0) + phases.violated());
      }
    }
    return Optional.of(moves);
  }

  RestartingMonitor newPhases() {
    return new RestartingMonitor(table, pastBits, Math.min(MAX_PHASES, 4 * MAX_SIZE / situations));
  }
}
