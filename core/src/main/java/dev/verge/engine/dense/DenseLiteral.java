package dev.verge.engine.dense;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Formula.Compare;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An atom or its negation in dense time, and what becomes of it between samples.
 *
 * @param freshness for one with inputs that expire: a formula whose robustness is the seconds left
 */
public record DenseLiteral(Formula formula, Course course, Optional<Formula> freshness) {
  /** What happens after a sample. */
  public enum Course {
    HELD,
    INTERPOLATED,
    /** An event: false until the next sample. */
    ENDS,
    /** The negation of an event. */
    RESUMES
  }

  /** The distinct literals of some {@link DenseForm}s in normal form. */
  public static List<DenseLiteral> in(List<Formula> formulas, SpecModel model) {
    Set<Formula> found = new LinkedHashSet<>();
    formulas.forEach(formula -> collect(formula, found));
    return found.stream().map(literal -> of(literal, model)).toList();
  }

  private static void collect(Formula formula, Set<Formula> found) {
    if (Trees.isLiteral(formula)) {
      found.add(formula);
    } else {
      Trees.operands(formula).forEach(operand -> collect(operand, found));
    }
  }

  private static DenseLiteral of(Formula formula, SpecModel model) {
    Formula literal = formula instanceof Formula.Paired paired ? paired.literal() : formula;
    Formula atom = literal instanceof Formula.Not not ? not.operand() : literal;
    boolean linear = model.time() == SpecModel.Time.DENSE_LINEAR;
    Course course = linear && comparesReals(atom) ? Course.INTERPOLATED : Course.HELD;
    if (atom instanceof Formula.Holds(Term.Read(Signal signal)) && signal.type() == Type.EVENT) {
      course = literal instanceof Formula.Not ? Course.RESUMES : Course.ENDS;
    }
    Stream<Signal> read =
        atom instanceof Formula.InMode in
            ? Stream.of(model.automaton(in.modes()).input())
            : Trees.terms(atom).stream().flatMap(DenseLiteral::presentInputs);
    List<Formula> fresh = read.filter(DenseLiteral::expires).map(DenseLiteral::isFresh).toList();
    return new DenseLiteral(
        formula, course, fresh.isEmpty() ? Optional.empty() : Optional.of(NormalForm.and(fresh)));
  }

  static boolean comparesReals(Formula atom) {
    return atom instanceof Compare compare && compare.left().type() == Type.REAL;
  }

  private static Stream<Signal> presentInputs(Term term) {
    return switch (term) {
      case Term.Read read -> Stream.of(read.signal());
      case Term.Ago unused -> Stream.empty();
      case Term.Aggregate unused -> Stream.empty();
      case Term.Latest unused -> Stream.empty();
      case Term.Slope unused -> Stream.empty();
      case Term.Rate rate -> presentInputs(rate.ago().operand());
      default -> Trees.operands(term).stream().flatMap(DenseLiteral::presentInputs);
    };
  }

  private static boolean expires(Signal signal) {
    return signal.type() != Type.EVENT && signal.expires().orElse(Signal.NEVER) != Signal.NEVER;
  }

  private static Formula isFresh(Signal signal) {
    return new Compare(
        Relation.AT_MOST,
        new Term.Age(signal),
        new Term.Real(signal.expires().orElseThrow() / 1e9));
  }

  /** The formulas whose robustness it needs at each sample. */
  public Stream<Formula> needs() {
    return Stream.concat(Stream.of(formula), freshness.stream());
  }

  /**
   * Whether a formula with these literals can differ from the same formula on the samples. It
   * cannot if all are simply held, and every operator looks ahead without a window.
   */
  public static boolean matterBetweenSamples(Formula formula, List<DenseLiteral> literals) {
    return !literals.isEmpty()
        && (!literals.stream().allMatch(DenseLiteral::isSimplyHeld)
            || Trees.any(
                formula,
                part ->
                    part instanceof Formula.Windowed it
                        && (it.direction() == Direction.PAST || !it.window().equals(Window.ALL))));
  }

  private boolean isSimplyHeld() {
    return course == Course.HELD && freshness.isEmpty();
  }

  boolean isInterpolated() {
    return course == Course.INTERPOLATED;
  }

  /** Whether a comparison is true where its sides are equal. */
  boolean holdsAtZero() {
    return (formula instanceof Formula.Paired paired ? paired.literal() : formula)
            instanceof Compare compare
        && (compare.relation() == Relation.AT_LEAST
            || compare.relation() == Relation.AT_MOST
            || compare.relation() == Relation.EQUAL);
  }

  /** The robustness just after a sample at which it had this one. */
  long after(long key) {
    if (course == Course.ENDS || course == Course.RESUMES) {
      return course == Course.ENDS ? Math.min(key, ~key) : Math.max(key, ~key);
    }
    return key;
  }
}
