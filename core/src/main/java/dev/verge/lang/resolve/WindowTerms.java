package dev.verge.lang.resolve;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.Statistic;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Window;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Lowers the terms over time: statistics of a past window, {@code rate} and {@code when}. */
record WindowTerms(ExpressionResolver lowering) {
  /** Those that are functions of no other kind. */
  static final List<String> NAMES = List.of("mean", "integral", "count", "rate", "when");

  /** Whether a call is one of these, as {@code min(x)} is and {@code min(x, y)} is not. */
  static boolean has(Expr.Call call) {
    String name = call.function().text();
    boolean extremum = name.equals("min") || name.equals("max");
    return NAMES.contains(name)
        || (extremum && (call.window() != null || call.arguments().size() == 1));
  }

  ResolvedValue call(Expr.Call call, UseSite site) {
    String name = call.function().text();
    site.require(Feature.HISTORY, call.at());
    UseSite inner = site.without(Feature.FUTURE, "'" + name + "'");
    if (call.window() != null && (name.equals("rate") || name.equals("when"))) {
      throw call.at()
          .error(
              "'"
                  + name
                  + "' takes no window"
                  + (name.equals("rate") ? "; write rate(x, 1s)" : ""));
    }
    return switch (name) {
      case "rate" -> ResolvedValue.of(rate(call, inner));
      case "when" -> latest(BuiltInFunctions.arguments(call, 2), inner);
      default ->
          ResolvedValue.of(
              aggregate(Statistic.valueOf(name.toUpperCase(Locale.ROOT)), call, inner));
    };
  }

  private Term aggregate(Statistic statistic, Expr.Call call, UseSite site) {
    Expr argument = BuiltInFunctions.arguments(call, 1).getFirst();
    if (statistic.isOverTime()) {
      lowering.constants.useClock();
    }
    Window window =
        statistic.isOverTime()
            ? lowering.constants.stretch(call.window(), site)
            : lowering.constants.window(call.window(), site);
    Term operand =
        statistic == Statistic.COUNT
            ? Term.Truth.of(lowering.formula(argument, site))
            : lowering.number(argument, site);
    if (statistic.isOverTime() || (statistic != Statistic.COUNT && operand.type() != Type.INT)) {
      operand = ArithmeticBuilder.convert(operand, Type.REAL);
    }
    Set<Signal> own = Binders.signals(operand);
    return new Term.Aggregate(
        statistic,
        window,
        operand,
        lowering.requirementInputs.stream().filter(it -> !own.contains(it)).toList());
  }

  private Term rate(Expr.Call call, UseSite site) {
    List<Expr> arguments = call.arguments();
    if (arguments.isEmpty() || arguments.size() > 2) {
      throw call.at()
          .error("'rate' takes a number and, if it is to look further back, a time: rate(x, 1s)");
    }
    lowering.constants.useClock();
    Term operand = lowering.number(arguments.getFirst(), site);
    return arguments.size() == 1
        ? new Term.Slope(ArithmeticBuilder.convert(operand, Type.REAL))
        : new Term.Rate(
            new Term.Ago(operand, lowering.constants.positiveNanos(arguments.getLast(), site)));
  }

  private ResolvedValue latest(List<Expr> arguments, UseSite site) {
    Term condition = Term.Truth.of(lowering.formula(arguments.getFirst(), site));
    ResolvedValue operand = lowering.value(arguments.getLast(), site);
    return operand instanceof ResolvedValue.Input input
        ? input.then(term -> new Term.Latest(condition, term))
        : ResolvedValue.of(new Term.Latest(condition, lowering.term(operand)));
  }
}
