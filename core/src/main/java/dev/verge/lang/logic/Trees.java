package dev.verge.lang.logic;

import dev.verge.lang.logic.Formula.Always;
import dev.verge.lang.logic.Formula.And;
import dev.verge.lang.logic.Formula.Atom;
import dev.verge.lang.logic.Formula.Compare;
import dev.verge.lang.logic.Formula.Eventually;
import dev.verge.lang.logic.Formula.Holds;
import dev.verge.lang.logic.Formula.Iff;
import dev.verge.lang.logic.Formula.Implies;
import dev.verge.lang.logic.Formula.Next;
import dev.verge.lang.logic.Formula.Not;
import dev.verge.lang.logic.Formula.Or;
import dev.verge.lang.logic.Formula.Release;
import dev.verge.lang.logic.Formula.Temporal;
import dev.verge.lang.logic.Formula.Until;
import dev.verge.lang.logic.Formula.WeakUntil;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Walks over formulas and terms. */
public final class Trees {
  private Trees() {}

  /** The formulas directly inside a formula. */
  public static List<Formula> operands(Formula formula) {
    return switch (formula) {
      case Atom atom -> List.of();
      case Not not -> List.of(not.operand());
      case And and -> and.operands();
      case Or or -> or.operands();
      case Implies implies -> List.of(implies.premise(), implies.conclusion());
      case Iff iff -> List.of(iff.left(), iff.right());
      case Formula.Conditional it -> List.of(it.condition(), it.then(), it.otherwise());
      case Next next -> List.of(next.operand());
      case Always always -> List.of(always.operand());
      case Eventually eventually -> List.of(eventually.operand());
      case Until until -> List.of(until.left(), until.right());
      case Release release -> List.of(release.left(), release.right());
      case WeakUntil until -> List.of(until.left(), until.right());
    };
  }

  /** The terms directly inside a term. */
  public static List<Term> operands(Term term) {
    return switch (term) {
      case Term.Widen widen -> List.of(widen.operand());
      case Term.Apply apply -> apply.operands();
      case Term.Call call -> call.operands();
      case Term.Table table -> List.of(table.operand());
      case Term.Shift shift -> List.of(shift.operand());
      case Term.Ago ago -> List.of(ago.operand());
      case Term.Reaches reaches -> List.of(reaches.ago());
      case Term.Aggregate aggregate -> List.of(aggregate.operand());
      case Term.Rate rate -> List.of(rate.ago());
      case Term.Slope slope -> List.of(slope.operand());
      case Term.Latest latest -> List.of(latest.condition(), latest.operand());
      case Term.Choice it -> List.of(it.condition(), it.then(), it.otherwise());
      case Term.HasValue has -> List.of(has.term());
      case Term.Parameter parameter -> parameter.byState();
      case Term.Search search -> List.of(search.low(), search.high());
      default -> List.of();
    };
  }

  /** The terms directly inside a formula. */
  public static List<Term> terms(Formula formula) {
    return switch (formula) {
      case Compare compare -> List.of(compare.left(), compare.right());
      case Holds holds -> List.of(holds.flag());
      case Formula.Paired paired ->
          terms(paired.literal() instanceof Not not ? not.operand() : paired.literal());
      default -> List.of();
    };
  }

  /** Whether a formula, or any formula inside it short of its terms, passes the test. */
  public static boolean any(Formula formula, Predicate<Formula> test) {
    if (test.test(formula)) {
      return true;
    }
    for (Formula operand : operands(formula)) {
      if (any(operand, test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a term is a number or a text that is written out. */
  public static boolean isConstant(Term term) {
    return term instanceof Term.Real || term instanceof Term.Exact || term instanceof Term.Text;
  }

  /** The same arithmetic on changed operands, or a constant as it is; null for any other term. */
  public static @Nullable Term mapArithmetic(Term term, UnaryOperator<Term> change) {
    return switch (term) {
      case Term.Widen it -> new Term.Widen(change.apply(it.operand()), it.type());
      case Term.Table it -> new Term.Table(change.apply(it.operand()), it.keys(), it.values());
      case Term.Apply it ->
          new Term.Apply(it.operator(), it.operands().stream().map(change).toList(), it.type());
      case Term.Call it ->
          new Term.Call(it.function(), it.operands().stream().map(change).toList());
      default -> isConstant(term) ? term : null;
    };
  }

  /** Whether a formula is an atom or the negation of one. */
  public static boolean isLiteral(Formula formula) {
    return (formula instanceof Not not ? not.operand() : formula) instanceof Atom;
  }

  /** A formula in which the outermost parts that the function changes are replaced. */
  public static Formula replace(Formula formula, UnaryOperator<Formula> change) {
    Formula changed = change.apply(formula);
    if (!changed.equals(formula)) {
      return changed;
    }
    List<Formula> parts = new ArrayList<>();
    for (Formula operand : operands(formula)) {
      parts.add(replace(operand, change));
    }
    return with(formula, parts);
  }

  /** The same operator, on other operands. */
  public static Formula with(Formula formula, List<Formula> parts) {
    return switch (formula) {
      case Atom atom -> atom;
      case Not unused -> new Not(parts.getFirst());
      case And unused -> new And(List.copyOf(parts));
      case Or unused -> new Or(List.copyOf(parts));
      case Implies unused -> new Implies(parts.getFirst(), parts.getLast());
      case Iff unused -> new Iff(parts.getFirst(), parts.getLast());
      case Formula.Conditional unused ->
          new Formula.Conditional(parts.getFirst(), parts.get(1), parts.getLast());
      case Next it -> new Next(it.direction(), it.weak(), parts.getFirst());
      case Always it -> new Always(it.direction(), it.window(), parts.getFirst());
      case Eventually it -> new Eventually(it.direction(), it.window(), parts.getFirst());
      case Until it -> new Until(it.direction(), it.window(), parts.getFirst(), parts.getLast());
      case Release it ->
          new Release(it.direction(), it.window(), parts.getFirst(), parts.getLast());
      case WeakUntil unused -> new WeakUntil(parts.getFirst(), parts.getLast());
    };
  }

  /** Whether a formula has no temporal operator, other than inside its terms. */
  public static boolean isPropositional(Formula formula) {
    return !any(formula, part -> part instanceof Temporal);
  }

  /** The largest propositional parts of a formula, which its temporal operators take as given. */
  public static Set<Formula> leaves(Formula formula) {
    if (isPropositional(formula)) {
      return Set.of(formula);
    }
    Set<Formula> leaves = new LinkedHashSet<>();
    operands(formula).forEach(operand -> leaves.addAll(leaves(operand)));
    return leaves;
  }

  /** Whether a term itself, apart from what is inside it, depends on earlier or later samples. */
  public static boolean remembers(Term term) {
    return term instanceof Term.Shift
        || term instanceof Term.Ago
        || term instanceof Term.Age
        || term instanceof Term.Duration
        || term instanceof Term.Aggregate
        || term instanceof Term.Slope
        || term instanceof Term.Latest
        || term instanceof Term.UpdateTime
        || term instanceof Term.Folded
        || term instanceof Term.Past;
  }

  /** Whether a formula has a future operator. Primes count once it is in normal form. */
  public static boolean looksAhead(Formula formula) {
    return any(
        formula,
        part -> part instanceof Temporal temporal && temporal.direction() == Direction.FUTURE);
  }

  /** The formulas or terms of one kind in a formula, at any depth, outer before inner. */
  public static <T> List<T> find(Formula formula, Class<T> kind) {
    List<Object> parts = new ArrayList<>();
    visit(formula, parts::add, parts::add);
    return parts.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The same in a term, which is itself one of the parts. */
  public static <T> List<T> find(Term term, Class<T> kind) {
    List<Object> parts = new ArrayList<>();
    visit(term, parts::add, parts::add);
    return parts.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Whether any formula or any term in a term, at any depth, passes its test. */
  public static boolean contains(Term term, Predicate<Formula> formulas, Predicate<Term> terms) {
    boolean[] found = {false};
    visit(term, part -> found[0] |= formulas.test(part), part -> found[0] |= terms.test(part));
    return found[0];
  }

  /** Visits every formula and term in a formula, at any depth, outer before inner. */
  public static void visit(Formula formula, Consumer<Formula> onFormula, Consumer<Term> onTerm) {
    onFormula.accept(formula);
    for (Term term : terms(formula)) {
      visit(term, onFormula, onTerm);
    }
    for (Formula operand : operands(formula)) {
      visit(operand, onFormula, onTerm);
    }
  }

  /** Visits every formula and term in a term, at any depth, outer before inner. */
  public static void visit(Term term, Consumer<Formula> onFormula, Consumer<Term> onTerm) {
    onTerm.accept(term);
    for (Term operand : operands(term)) {
      visit(operand, onFormula, onTerm);
    }
    if (term instanceof Term.OfFormula it) {
      visit(it.condition(), onFormula, onTerm);
    } else if (term instanceof Term.Past past) {
      visit(past.formula(), onFormula, onTerm);
    } else if (term instanceof Term.Binder binder) {
      Binders.visit(binder, onFormula, onTerm);
    }
  }
}
