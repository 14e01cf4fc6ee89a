package dev.verge.lang.logic;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;

/**
 * Takes real literals out of formulas and terms, as a database does to share one plan among
 * queries. {@code gap > 2.5 * speed} becomes {@code gap > $0 * speed}, with the values [2.5]. Equal
 * literals get the same number. Those under a quantifier, or in a form that is not named here,
 * stay.
 */
public final class LiteralLifter {
  private final DoublePredicate chosen;
  private final Map<Double, Term> lifted = new LinkedHashMap<>();

  /** It takes out the finite literals that pass the test. */
  public LiteralLifter(DoublePredicate chosen) {
    this.chosen = chosen;
  }

  /** The value of each {@link Term.Lifted} so far. */
  public double[] values() {
    double[] values = new double[lifted.size()];
    int index = 0;
    for (double value : lifted.keySet()) {
      values[index++] = value;
    }
    return values;
  }

  public Formula lift(Formula formula) {
    if (formula instanceof Formula.Compare it) {
      return new Formula.Compare(it.relation(), lift(it.left()), lift(it.right()));
    } else if (formula instanceof Formula.Holds it) {
      return new Formula.Holds(lift(it.flag()));
    }
    List<Formula> operands = new ArrayList<>();
    for (Formula operand : Trees.operands(formula)) {
      operands.add(lift(operand));
    }
    return Trees.with(formula, operands);
  }

  public Term lift(Term term) {
    return switch (term) {
      case Term.Real(double value) when Double.isFinite(value) && chosen.test(value) ->
          lifted.computeIfAbsent(value, unused -> new Term.Lifted(lifted.size()));
      case Term.Apply it -> new Term.Apply(it.operator(), lift(it.operands()), it.type());
      case Term.Call it -> new Term.Call(it.function(), lift(it.operands()));
      case Term.Choice it ->
          new Term.Choice(lift(it.condition()), lift(it.then()), lift(it.otherwise()));
      case Term.Widen it -> new Term.Widen(lift(it.operand()), it.type());
      case Term.Truth it -> new Term.Truth(lift(it.condition()));
      case Term.Duration it -> new Term.Duration(it.window(), lift(it.condition()));
      case Term.Aggregate it ->
          new Term.Aggregate(it.statistic(), it.window(), lift(it.operand()), it.awaited());
      case Term.Latest it -> new Term.Latest(lift(it.condition()), lift(it.operand()));
      default -> term;
    };
  }

  public List<Term> lift(List<Term> terms) {
    List<Term> all = new ArrayList<>();
    for (Term term : terms) {
      all.add(lift(term));
    }
    return List.copyOf(all);
  }
}
