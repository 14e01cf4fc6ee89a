package dev.verge.engine.probability.model;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.term.CellLayout;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A literal rewritten so that it is monotone in each of its uses of a noisy input, the others held
 * fixed. Each use has a cell of its own, so the literal has one value over a whole box of errors if
 * it has that value at every corner.
 */
public final class MonotoneLiteral {
  /** The most uses; a row costs two to this power. */
  static final int MAX_USES = 6;

  /**
   * The cell of each use's input, or of its {@link DelayedReading}. Their cells follow those of a
   * run.
   */
  public final List<Integer> uses = new ArrayList<>();

  /** Null if the literal cannot be rewritten so. */
  public final @Nullable Routine routine;

  private final ProbabilityProblem experiment;
  private final Map<Term, Integer> cells = new HashMap<>();
  private boolean monotone = true;
  private boolean total = true;

  MonotoneLiteral(Formula literal, ProbabilityProblem experiment) {
    this.experiment = experiment;
    Formula rewritten = literal;
    if (literal instanceof Formula.Compare(Relation relation, Term left, Term right)) {
      rewritten = new Formula.Compare(relation, rewrite(left), rewrite(right));
      monotone &= uses.isEmpty() || (relation != Relation.EQUAL && relation != Relation.UNEQUAL);
    } else {
      Trees.terms(literal instanceof Formula.Not not ? not.operand() : literal)
          .forEach(term -> monotone &= !varies(term));
    }
    routine = monotone ? Routine.ofKeys(List.of(rewritten), layout()) : null;
  }

  /** Whether it is monotone in its only use of noise, over all reals. */
  public boolean isThreshold() {
    return monotone && total && uses.size() == 1;
  }

  private CellLayout layout() {
    CellLayout run = experiment.plan.layout();
    return new CellLayout() {
      @Override
      public int cell(Term term) {
        Integer cell = cells.get(term);
        return cell == null ? run.cell(term) : cell;
      }

      @Override
      public int stateCell(String environment) {
        return run.stateCell(environment);
      }

      @Override
      public int modeCell(String modes) {
        return run.modeCell(modes);
      }

      @Override
      public int pairCell(Formula.Paired literal) {
        return run.pairCell(literal);
      }
    };
  }

  private Term rewrite(Term term) {
    if (!monotone || !varies(term)) {
      return term;
    }
    return switch (term) {
      case Term.Read read -> use(read, read);
      case Term.Ago ago when !experiment.delays.isEmpty() -> delayed(ago, ago.operand());
      case Term.Shift shift when !experiment.delays.isEmpty() -> delayed(shift, shift.operand());
      case Term.Rate(Term.Ago ago) when !experiment.delays.isEmpty() ->
          real(
              Operator.DIVIDE,
              real(Operator.SUBTRACT, rewrite(ago.operand()), rewrite(ago)),
              real(Operator.DIVIDE, new Term.Reaches(ago), new Term.Real(1e9)));
      case Term.Apply apply -> apply(apply);
      case Term.Parameter it -> new Term.Parameter(it.environment(), it.name(), all(it.byState()));
      default -> refuse(term);
    };
  }

  private List<Term> all(List<Term> terms) {
    return terms.stream().map(this::rewrite).toList();
  }

  private Term refuse(Term term) {
    monotone = false;
    return term;
  }

  /** How far back a delay reaches is the same in all runs. */
  private boolean varies(Term term) {
    return experiment.isOwn(term)
        && !(term instanceof Term.Reaches && !experiment.delays.isEmpty());
  }

  private Term delayed(Term delay, Term operand) {
    total = false;
    return operand instanceof Term.Read read ? use(delay, read) : refuse(delay);
  }

  private Term use(Term term, Term.Read read) {
    // No input's name has a line break.
    String name = "\n" + uses.size();
    Term use =
        new Term.Read(
            new Signal(name, Type.REAL, true, read.signal().source(), null, OptionalLong.empty()));
    cells.put(use, experiment.plan.cells().size() + uses.size());
    uses.add(experiment.plan.layout().cell(term));
    return uses.size() > MAX_USES ? refuse(term) : use;
  }

  private Term apply(Term.Apply apply) {
    Term first = apply.operands().getFirst();
    Term last = apply.operands().getLast();
    if (apply.type() != Type.REAL) {
      return refuse(apply);
    }
    return switch (apply.operator()) {
      case ADD, SUBTRACT, MULTIPLY, NEGATE, MIN, MAX, EXP, FLOOR, CEIL ->
          new Term.Apply(apply.operator(), all(apply.operands()), Type.REAL);
      case SQRT, LN, LOG10 -> {
        total = false;
        yield real(apply.operator(), rewrite(first));
      }
      case ABS -> real(Operator.MAX, rewrite(first), real(Operator.NEGATE, rewrite(first)));
      case DIVIDE -> real(Operator.DIVIDE, rewrite(first), positive(last));
      case POWER ->
          experiment.isOwn(last)
              ? refuse(apply)
              : last.equals(new Term.Real(2))
                  ? real(Operator.MULTIPLY, rewrite(first), rewrite(first))
                  : real(Operator.POWER, positive(first), last);
      default -> refuse(apply);
    };
  }

  /** The term, but NaN at some corner unless it is positive over the whole box. */
  private Term positive(Term term) {
    if (!experiment.isOwn(term)) {
      return term;
    }
    Term zero = real(Operator.MULTIPLY, new Term.Real(0), real(Operator.LN, rewrite(term)));
    return real(Operator.ADD, rewrite(term), zero);
  }

  private static Term real(Operator operator, Term... operands) {
    return new Term.Apply(operator, List.of(operands), Type.REAL);
  }
}
