package dev.verge.plan;

import dev.verge.Type;
import dev.verge.Verdict;
import dev.verge.engine.automata.AutomatonMonitor;
import dev.verge.engine.automata.LtlProblem;
import dev.verge.engine.automata.Satisfiability;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What automata can add to three-valued evaluation for one requirement. */
public final class AutomataPlan {
  /** How a requirement's verdict is found. */
  public enum Method {
    /** {@code G p} or a bare p, where p can be true or false: each sample speaks for itself. */
    DIRECT,
    AUTOMATON,
    /** Three-valued evaluation, because of a window or of a future operator inside a past one. */
    WINDOWS,
    /** Three-valued evaluation, because the instants between samples matter. */
    DENSE,
    /** Three-valued evaluation, because the automata would be too large. */
    TOO_LARGE,
    /** Three-valued evaluation, apart for each object or frozen value. */
    BINDINGS,
    /** It is no formula, but a machine, which is run as written. */
    MACHINE
  }

  private final LtlProblem goal;
  private final Method method;
  private final @Nullable AutomatonMonitor plain;
  private final @Nullable AutomatonMonitor assumed;

  AutomataPlan(RequirementDef claim, Formula formula, SpecModel model, boolean dense) {
    Environment environment = claim.assuming() == null ? null : model.environment(claim.assuming());
    goal = new LtlProblem(formula, claim.finite(), environment, model.environments());
    boolean applies = !dense && claim.chance() == null && AutomatonMonitor.applies(formula);
    boolean direct = applies && isDirect(goal);
    plain =
        applies && !direct ? AutomatonMonitor.compile(goal.withoutAssumption()).orElse(null) : null;
    assumed =
        plain != null && environment != null ? AutomatonMonitor.compile(goal).orElse(null) : null;
    method =
        plain != null
            ? Method.AUTOMATON
            : direct
                ? Method.DIRECT
                : applies ? Method.TOO_LARGE : dense ? Method.DENSE : Method.WINDOWS;
  }

  /**
   * True only if a requirement on samples is decided in the same way whatever some numbers are: it
   * needs no automata, or each comparison with one of them has a side that no other constrains.
   * That is not so for the 1 in {@code F (x > 2 & x < 1)}, which is violated at once.
   */
  public static boolean ignores(RequirementDef claim, Predicate<Term> numbers) {
    Map<Term, Integer> uses = new HashMap<>();
    List<Formula> comparisons = new ArrayList<>();
    Trees.visit(
        claim.formula(),
        part -> {
          if (part instanceof Formula.Compare
              && Trees.contains(new Term.Truth(part), unused -> false, numbers)) {
            comparisons.add(part);
          }
        },
        part -> {
          if (part.type() == Type.REAL
              && (part instanceof Term.Read || part instanceof Term.Aggregate)) {
            uses.merge(part, 1, Integer::sum);
          }
        });
    return comparisons.stream()
            .allMatch(
                it -> Trees.terms(it).stream().anyMatch(side -> uses.getOrDefault(side, 0) == 1))
        || !AutomatonMonitor.applies(NormalForm.of(claim.formula()));
  }

  /**
   * Whether a requirement that {@link AutomatonMonitor#applies} to, and assumes nothing, is {@link
   * Method#DIRECT}.
   */
  public static boolean isDirect(RequirementDef claim, SpecModel model) {
    return isDirect(
        new LtlProblem(NormalForm.of(claim.formula()), claim.finite(), null, model.environments()));
  }

  private static boolean isDirect(LtlProblem goal) {
    Formula body =
        goal.formula() instanceof Formula.Always always && always.direction() == Direction.FUTURE
            ? always.operand()
            : goal.formula();
    return goal.assumed() == null
        && !Trees.looksAhead(body)
        && Satisfiability.constant(body, goal.environments()).isEmpty();
  }

  public LtlProblem goal() {
    return goal;
  }

  public Method method() {
    return method;
  }

  /** The monitor that assumes nothing. */
  public Optional<AutomatonMonitor> plain() {
    return Optional.ofNullable(plain);
  }

  /** The monitor that holds until the assumed environment's first surprise. */
  public Optional<AutomatonMonitor> assumed() {
    return Optional.ofNullable(assumed);
  }

  /** The monitor that decides first. */
  public Optional<AutomatonMonitor> keenest() {
    return assumed().or(this::plain);
  }

  /** Whether that surprise has come; false if nothing is assumed. */
  public Formula surprised() {
    Environment environment = goal.assumed();
    return assumed == null || environment == null
        ? Formula.FALSE
        : new Formula.Holds(new Term.Surprised(environment.name()));
  }

  /** False only if no run ever gets that permanent verdict. */
  public boolean mayBecome(Verdict permanent) {
    return plain == null
        ? mayBeCertain(goal.formula(), permanent == Verdict.SATISFIED)
        : plain.mayBecome(permanent) || (assumed != null && assumed.mayBecome(permanent));
  }

  boolean mayDecide() {
    return mayBecome(Verdict.SATISFIED) || mayBecome(Verdict.VIOLATED);
  }

  /** Whether three-valued evaluation may give a formula that truth value while the run goes on. */
  private static boolean mayBeCertain(Formula formula, boolean truth) {
    if (!Trees.looksAhead(formula)) {
      return true;
    }
    List<Formula> operands = Trees.operands(formula);
    Predicate<Formula> certain = operand -> mayBeCertain(operand, truth);
    if (!(formula instanceof Formula.Temporal)) {
      return formula instanceof Formula.And == truth
          ? operands.stream().allMatch(certain)
          : operands.stream().anyMatch(certain);
    }
    boolean all = formula instanceof Formula.Always || formula instanceof Formula.Release;
    if (formula instanceof Formula.Windowed windowed && windowed.direction() == Direction.FUTURE) {
      if (all != truth) {
        return certain.test(operands.getLast());
      }
      return windowed.window().isBounded()
          || (operands.size() == 2 && certain.test(operands.getFirst()));
    }
    return !(formula instanceof Formula.Next next)
        || next.direction() == Direction.PAST
        || certain.test(next.operand());
  }

  /** What the automata read at each sample. None of it looks ahead. */
  public List<Formula> atoms() {
    Set<Formula> atoms = new LinkedHashSet<>();
    plain().ifPresent(decider -> atoms.addAll(decider.atoms()));
    assumed().ifPresent(decider -> atoms.addAll(decider.atoms()));
    assumed().ifPresent(decider -> atoms.add(surprised()));
    return List.copyOf(atoms);
  }
}
