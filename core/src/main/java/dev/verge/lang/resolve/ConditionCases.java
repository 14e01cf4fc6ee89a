package dev.verge.lang.resolve;

import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which conditions can turn out together. A subject is a Boolean, a term that is
 * compared with constants, or a pair of terms that are compared; subjects count as independent.
 */
final class ConditionCases {
  private record Subject(Term term, @Nullable Term other) {}

  /** An atom, as a relation of a subject to a number. */
  private record Test(Subject subject, Relation relation, Rational bound) {}

  private final Map<Formula, Test> tests = new HashMap<>();
  private final Map<Subject, TreeSet<Rational>> bounds = new LinkedHashMap<>();
  private final Map<String, Rational> texts = new HashMap<>();
  private final Map<Subject, Rational> chosen = new HashMap<>();
  private final List<Subject> order;

  ConditionCases(List<Formula> conditions) {
    conditions.forEach(this::collect);
    order = List.copyOf(bounds.keySet());
  }

  int subjects() {
    return order.size();
  }

  /** Runs an action with the subject at each of its bounds, and in each gap between them. */
  void forEachCase(int index, Runnable action) {
    Subject subject = order.get(index);
    TreeSet<Rational> points = Objects.requireNonNull(bounds.get(subject));
    boolean whole = subject.term.type() == Type.INT;
    List<Rational> cases = new ArrayList<>(List.of(points.first().subtract(Rational.ONE)));
    for (Rational point : points) {
      Rational next = points.higher(point);
      cases.add(point);
      cases.add(
          next == null || whole ? point.add(Rational.ONE) : point.add(next).divide(Rational.of(2)));
    }
    for (Rational value : cases) {
      chosen.put(subject, value);
      action.run();
    }
    chosen.remove(subject);
  }

  /** Whether a condition may hold, given the cases chosen so far. */
  boolean mayHold(Formula condition) {
    return mayBe(true, condition);
  }

  private boolean mayBe(boolean truth, Formula formula) {
    return switch (formula) {
      case Formula.Constant constant -> constant.value() == truth;
      case Formula.Not not -> mayBe(!truth, not.operand());
      case Formula.And and -> mayBe(truth, and.operands(), truth);
      case Formula.Or or -> mayBe(truth, or.operands(), !truth);
      case Formula.Implies it ->
          mayBe(truth, List.of(new Formula.Not(it.premise()), it.conclusion()), !truth);
      default -> {
        Test test = tests.get(formula);
        Rational value = test == null ? null : chosen.get(test.subject);
        yield test == null
            || value == null
            || test.relation.holds(value.compareTo(test.bound)) == truth;
      }
    };
  }

  private boolean mayBe(boolean truth, List<Formula> operands, boolean all) {
    return operands.stream().allMatch(operand -> mayBe(truth, operand) == all) == all;
  }

  private void collect(Formula formula) {
    Test test =
        switch (formula) {
          case Formula.Compare compare -> test(compare.relation(), compare.left(), compare.right());
          case Formula.Holds holds -> flag(holds.flag());
          case Formula.Iff iff -> flag(new Term.Truth(iff));
          default -> null;
        };
    if (test == null) {
      Trees.operands(formula).forEach(this::collect);
    } else {
      tests.put(formula, test);
      bounds.computeIfAbsent(test.subject, unused -> new TreeSet<>()).add(test.bound);
    }
  }

  private static Test flag(Term term) {
    return new Test(new Subject(term, null), Relation.GREATER, Rational.ZERO);
  }

  private Test test(Relation relation, Term left, Term right) {
    Rational bound = bound(right);
    if (bound != null) {
      Term term = left instanceof Term.Widen widen && bound.isWhole() ? widen.operand() : left;
      return new Test(new Subject(term, null), relation, bound);
    } else if (bound(left) != null
        || (!left.equals(right) && bounds.containsKey(new Subject(right, left)))) {
      return test(relation.mirrored(), right, left);
    }
    return new Test(new Subject(left, right), relation, Rational.ZERO);
  }

  private @Nullable Rational bound(Term term) {
    return switch (term) {
      case Term.Exact exact -> exact.value();
      case Term.Real real when Double.isFinite(real.value()) ->
          Rational.of(BigDecimal.valueOf(real.value()));
      case Term.Text text ->
          texts.computeIfAbsent(text.value(), unused -> Rational.of(texts.size()));
      default -> null;
    };
  }
}
