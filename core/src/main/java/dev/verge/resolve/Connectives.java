package dev.verge.resolve;

import static dev.verge.logic.Direction.FUTURE;
import static dev.verge.logic.Direction.PAST;

import dev.verge.logic.Formula;
import dev.verge.logic.Window;
import dev.verge.resolve.Site.Feature;
import dev.verge.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Lowers Boolean and temporal operators, as they are written. */
record Connectives(Lowering lowering) {
  Formula apply(Expr.Logical logical, Site site) {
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
    List<Formula> operands = new ArrayList<>();
    for (Expr operand : logical.operands()) {
      operands.add(lowering.formula(operand, site));
    }
    Formula first = operands.getFirst();
    Formula last = operands.getLast();
    return switch (logical.connective()) {
      case NOT -> new Formula.Not(first);
      case AND -> new Formula.And(List.copyOf(operands));
      case OR -> new Formula.Or(List.copyOf(operands));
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
      case WEAK_UNTIL -> new Formula.WeakUntil(first, last);
    };
  }
}
