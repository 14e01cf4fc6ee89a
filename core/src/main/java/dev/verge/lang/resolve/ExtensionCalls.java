package dev.verge.lang.resolve;

import dev.verge.Fold;
import dev.verge.Type;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.UserDefined;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Calls of what users define in Java. */
record ExtensionCalls(ExpressionResolver lowering) {
  ResolvedValue call(UserDefined custom, Expr.Call call, UseSite site) {
    if (!site.allowed().contains(Feature.INPUTS)) {
      throw call.at().error(site.what() + " cannot call the extension '" + custom.name() + "'");
    }
    return switch (custom) {
      case UserDefined.Computation function -> apply(function, call, site);
      case UserDefined.Temporal operator -> ResolvedValue.of(fold(operator, call, site));
    };
  }

  private ResolvedValue apply(UserDefined.Computation function, Expr.Call call, UseSite site) {
    if (call.window() != null) {
      throw call.at().error("'" + function.name() + "' takes no window");
    }
    List<Term> given = lowering.numbers(BuiltInFunctions.arguments(call, function.arity()), site);
    Term value =
        new Term.Call(
            function, given.stream().map(it -> ArithmeticBuilder.convert(it, Type.REAL)).toList());
    return function.atom()
        ? ResolvedValue.of(new Formula.Compare(Relation.AT_LEAST, value, new Term.Real(0)))
        : ResolvedValue.of(value);
  }

  private Term fold(UserDefined.Temporal operator, Expr.Call call, UseSite site) {
    String name = "the operator '" + operator.name() + "'";
    site.require(Feature.HISTORY, call.at());
    lowering.scope.requireSamples(name, call.at());
    List<Expr> arguments = BuiltInFunctions.arguments(call, 1 + operator.parameters());
    List<Double> parameters = new ArrayList<>();
    for (Expr argument : arguments.subList(1, arguments.size())) {
      parameters.add(lowering.constants.real(argument, site, "a parameter of " + name));
    }
    Fold fold;
    try {
      fold = operator.factory().apply(parameters.stream().mapToDouble(it -> it).toArray());
    } catch (RuntimeException e) {
      throw call.at().error(name + " refuses its parameters: " + e.getMessage());
    }
    // Hops to a mode have no place in a fold of numbers.
    Formula condition = lowering.formula(arguments.getFirst(), site.without(Feature.FUTURE, name));
    if (Trees.any(condition, Formula.InMode.class::isInstance)) {
      throw call.at().error(name + " cannot mention modes");
    }
    return new Term.Folded(
        operator,
        List.copyOf(parameters),
        fold,
        lowering.constants.window(call.window(), site),
        condition);
  }
}
