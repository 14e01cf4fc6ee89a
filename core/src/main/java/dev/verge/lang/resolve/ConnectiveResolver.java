package dev.verge.lang.resolve;

import static dev.verge.lang.logic.Direction.FUTURE;
import static dev.verge.lang.logic.Direction.PAST;

import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Connective;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.SourcePosition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lowers Boolean and temporal operators, as they are written unless that grows too large. */
record ConnectiveResolver(ExpressionResolver lowering) {
  /** Normal form repeats operands of {@code W}. One with more atoms than this is worth avoiding. */
  private static final int LARGE = 64;

  /** A longer chain of {@code <->} is regrouped. */
  private static final int LONG_CHAIN = 8;

  Formula apply(Expr.Logical logical, UseSite site) {
    List<Expr> chain = equivalences(logical);
    if (chain.size() > LONG_CHAIN) {
      return balanced(chain, site);
    }
    switch (logical.connective()) {
      case NOT, AND, OR, IMPLIES, IFF -> {}
      case HISTORICALLY, ONCE, PREVIOUS, SINCE -> site.require(Feature.PAST, logical.at());
      default -> site.require(Feature.FUTURE, logical.at());
    }
    switch (logical.connective()) {
      case NEXT, WEAK_NEXT, PREVIOUS -> lowering.scope.requireSamples("X, WX and Y", logical.at());
      default -> {}
    }
    Window window = lowering.constants.window(logical.window(), site);
    List<Formula> operands =
        logical.operands().stream().map(it -> lowering.formula(it, site)).toList();
    Formula first = operands.getFirst();
    Formula last = operands.getLast();
    return switch (logical.connective()) {
      case NOT -> new Formula.Not(first);
      case AND -> new Formula.And(operands);
      case OR -> new Formula.Or(operands);
      case IMPLIES -> new Formula.Implies(first, last);
      case IFF -> new Formula.Iff(first, last);
      case ALWAYS -> new Formula.Always(FUTURE, window, first);
      case HISTORICALLY -> new Formula.Always(PAST, window, first);
      case EVENTUALLY -> new Formula.Eventually(FUTURE, window, first);
      case ONCE -> new Formula.Eventually(PAST, window, first);
      case NEXT -> new Formula.Next(FUTURE, false, first);
      case WEAK_NEXT -> new Formula.Next(FUTURE, true, first);
      case PREVIOUS -> new Formula.Next(PAST, false, first);
      case UNTIL -> new Formula.Until(FUTURE, window, first, last);
      case SINCE -> new Formula.Until(PAST, window, first, last);
      case RELEASE -> new Formula.Release(FUTURE, window, first, last);
      case WEAK_UNTIL -> weakUntil(first, last, logical.at());
    };
  }

  /** The operands of {@code a <-> b <-> ...}; anything else is a chain of one. */
  private static List<Expr> equivalences(Expr expr) {
    List<Expr> chain = new ArrayList<>();
    Expr rest = expr;
    while (rest instanceof Expr.Logical link && link.connective() == Connective.IFF) {
      chain.add(link.operands().getFirst());
      rest = link.operands().getLast();
    }
    chain.add(rest);
    return chain;
  }

  /** The operator is associative, and in halves its normal form is quadratic, not exponential. */
  private Formula balanced(List<Expr> chain, UseSite site) {
    int half = chain.size() / 2;
    return half == 0
        ? lowering.formula(chain.getFirst(), site)
        : new Formula.Iff(
            balanced(chain.subList(0, half), site),
            balanced(chain.subList(half, chain.size()), site));
  }

  /**
   * On samples, normal form repeats the right operand, and the definition repeats the left. Dense
   * time always takes the definition; where that multiplies, the budget must see it.
   */
  private Formula weakUntil(Formula left, Formula right, SourcePosition at) {
    Formula weak = new Formula.WeakUntil(left, right);
    boolean writeOut =
        lowering.scope.time == SpecModel.Time.SAMPLES
            ? ExpansionLimits.atoms(right, at) > Math.max(LARGE, ExpansionLimits.atoms(left, at))
            : Stream.of(left, right)
                .anyMatch(
                    side ->
                        ExpansionLimits.atoms(side, at) > 1
                            && Trees.any(side, Formula.WeakUntil.class::isInstance));
    return writeOut ? Formula.WeakUntil.writtenOut(left, right) : weak;
  }
}
