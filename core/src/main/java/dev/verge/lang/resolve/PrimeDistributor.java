package dev.verge.lang.resolve;

import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.SourcePosition;

/** Moves the primes on a definition or a bracket onto the inputs inside it. */
record PrimeDistributor(ExpansionLimits budget, Expr.Primed primed) {
  ResolvedValue apply(ResolvedValue value) {
    return switch (value) {
      case ResolvedValue.Input input -> input.then(this::shift);
      case ResolvedValue.ObjectRef thing -> throw ObjectSets.notAValue(thing);
      case ResolvedValue.Quantity quantity -> ResolvedValue.of(shift(quantity.term()));
      case ResolvedValue.Proposition it -> {
        if (it.formula() instanceof Formula.Holds holds) {
          yield ResolvedValue.of(shift(holds.flag()));
        }
        throw primed.at().error("a prime cannot follow a formula; use X or WX");
      }
    };
  }

  private int more(int primes) {
    if (primes + primed.primes() > SourcePosition.MAX_NESTING) {
      throw primed.at().tooDeep();
    }
    return primes + primed.primes();
  }

  private Term shift(Term term) {
    budget.spend(primed.at());
    Term shifted =
        switch (term) {
          case Term.Read read -> new Term.Shift(read, more(0));
          case Term.Shift shift -> new Term.Shift(shift.operand(), more(shift.samples()));
          default -> Trees.mapArithmetic(term, this::shift);
        };
    if (shifted == null) {
      throw primed
          .at()
          .error("a prime can follow only inputs and arithmetic on them, not " + describe(term));
    }
    return shifted;
  }

  private static String describe(Term term) {
    return switch (term) {
      case Term.Ago unused -> "'ago'";
      case Term.Age unused -> "'age'";
      case Term.Duration unused -> "'duration'";
      case Term.Aggregate it -> "'" + it.statistic().symbol() + "' over time";
      case Term.Rate unused -> "'rate'";
      case Term.Slope unused -> "'rate'";
      case Term.Latest unused -> "'when'";
      case Term.Choice unused -> "'if'";
      case Term.Folded folded -> "the operator '" + folded.operator().name() + "'";
      case Term.Parameter unused -> "a parameter of an environment";
      case Term.Binder unused -> "a quantifier or a term over a set";
      case Term.Belief unused -> "a belief";
      default -> "a part of a machine";
    };
  }
}
