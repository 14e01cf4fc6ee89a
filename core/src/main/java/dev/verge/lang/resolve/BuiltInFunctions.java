package dev.verge.lang.resolve;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.logic.BoxGeometry;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.UserDefined;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The built-in functions. */
record BuiltInFunctions(ExpressionResolver lowering) {

  private static final Map<String, Operator> ARITHMETIC = new LinkedHashMap<>();

  /** The built-in functions whose names a specification or an extension may take for its own. */
  static final Set<String> REPLACEABLE =
      Stream.of(WindowTerms.NAMES, SmallFunctions.NAMES, List.of("present", "time_to_violation"))
          .flatMap(List::stream)
          .collect(Collectors.toUnmodifiableSet());

  /** The other built-in functions. */
  static final Set<String> NAMES =
      new TreeSet<>(
          List.of(
              "real", "interp", "ago", "age", "duration", "belief", "risk", "violated", "unknown"));

  static {
    for (Operator operator : Operator.values()) {
      if (Character.isLetter(operator.symbol().charAt(0))
          && !SmallFunctions.NAMES.contains(operator.symbol())) {
        ARITHMETIC.put(operator.symbol(), operator);
        NAMES.add(operator.symbol());
      }
    }
  }

  static String count(int arguments) {
    return arguments == 1 ? "1 argument" : arguments + " arguments";
  }

  /** A call's arguments, of which there must be so many. */
  static List<Expr> arguments(Expr.Call call, int count) {
    if (call.arguments().size() != count) {
      throw call.at()
          .error(
              "'%s' takes %s, but is given %d"
                  .formatted(call.function().text(), count(count), call.arguments().size()));
    }
    return call.arguments();
  }

  ResolvedValue call(Expr.Call call, UseSite site) {
    String name = call.function().text();
    UserDefined custom = lowering.scope.customs.get(name);
    if (custom != null && !Imports.isLibrary(call.at().source())) {
      return new ExtensionCalls(lowering).call(custom, call, site);
    } else if (BoxGeometry.FUNCTIONS.containsKey(name)) {
      return new ExtensionCalls(lowering)
          .call(Objects.requireNonNull(BoxGeometry.FUNCTIONS.get(name)), call, site);
    } else if (name.equals("present") && call.window() == null) {
      return lowering.sets.presence(call, site);
    } else if (WindowTerms.has(call)) {
      return new WindowTerms(lowering).call(call, site);
    } else if (call.window() != null && !name.equals("duration")) {
      throw call.at().error("'" + name + "' takes no window");
    } else if (DistributionResolver.NAMES.contains(name)) {
      return ResolvedValue.of(lowering.predictions.dynamics.draw(call, site));
    } else if (name.equals("ago")) {
      return ago(call, site);
    } else if (SmallFunctions.NAMES.contains(name)) {
      return new SmallFunctions(lowering).call(call, site);
    }
    return ResolvedValue.of(
        switch (name) {
          case "real" -> ArithmeticBuilder.convert(lowering.number(only(call), site), Type.REAL);
          case "interp" -> table(call, site);
          case "age" -> age(call, site);
          case "duration" -> duration(call, site);
          case "belief" -> belief(call, site);
          case "risk" -> prediction(Term.Prediction.Question.RISK, call, site);
          case "time_to_violation" ->
              prediction(Term.Prediction.Question.TIME_TO_VIOLATION, call, site);
          case "violated" -> new Term.Violated(requirement(call, only(call), site));
          case "unknown" -> new Term.Undecided(requirement(call, only(call), site));
          default -> arithmetic(Objects.requireNonNull(ARITHMETIC.get(name)), call, site);
        });
  }

  private static Expr only(Expr.Call call) {
    return arguments(call, 1).getFirst();
  }

  private Term arithmetic(Operator operator, Expr.Call call, UseSite site) {
    if ((operator == Operator.MIN || operator == Operator.MAX) && call.arguments().size() > 2) {
      return ArithmeticBuilder.balanced(operator, lowering.numbers(call.arguments(), site));
    }
    return ArithmeticBuilder.apply(
        operator, lowering.numbers(arguments(call, operator.arity()), site));
  }

  private Term table(Expr.Call call, UseSite site) {
    List<Expr> arguments = call.arguments();
    if (arguments.size() < 3) {
      throw call.at()
          .error("'interp' takes a number and two or more rows: interp(x, 0: 2, 10: 12)");
    }
    Term operand =
        ArithmeticBuilder.convert(lowering.number(arguments.getFirst(), site), Type.REAL);
    List<Double> keys = new ArrayList<>();
    List<Double> values = new ArrayList<>();
    for (Expr row : arguments.subList(1, arguments.size())) {
      if (!(row instanceof Expr.Pair pair)) {
        throw row.at().error("expected a row of the table, as in '10: 1.5'");
      }
      double key = lowering.constants.real(pair.key(), site, "a key of a table");
      if (!keys.isEmpty() && key <= keys.getLast()) {
        throw row.at().error("the keys of a table must rise");
      }
      keys.add(key);
      values.add(lowering.constants.real(pair.value(), site, "a value in a table"));
    }
    return ArithmeticBuilder.isConstant(operand)
        ? new Term.Real(
            Term.Table.interpolate(
                ArithmeticBuilder.doubleValue(operand), array(keys), array(values)))
        : new Term.Table(operand, List.copyOf(keys), List.copyOf(values));
  }

  private static double[] array(List<Double> numbers) {
    return numbers.stream().mapToDouble(number -> number + 0.0).toArray();
  }

  private ResolvedValue ago(Expr.Call call, UseSite site) {
    site.require(Feature.HISTORY, call.at());
    List<Expr> arguments = arguments(call, 2);
    ResolvedValue operand =
        lowering.value(arguments.getFirst(), site.without(Feature.FUTURE, "'ago'"));
    long nanos = lowering.constants.nanos(arguments.getLast(), site);
    return operand instanceof ResolvedValue.Input input
        ? input.then(term -> new Term.Ago(term, nanos))
        : ResolvedValue.of(new Term.Ago(lowering.term(operand), nanos));
  }

  private Term age(Expr.Call call, UseSite site) {
    site.require(Feature.HISTORY, call.at());
    lowering.constants.useClock();
    if (lowering.scope.time != SpecModel.Time.SAMPLES
        && site.machine() == null
        && !site.allowed().contains(Feature.VERDICTS)) {
      throw call.at()
          .error(
              "in dense time 'age' is for outputs, rules and machines only, because a formula would miss its growth between samples");
    }
    ResolvedValue value = lowering.value(only(call), site);
    if (value instanceof ResolvedValue.Input input && input.at() == null) {
      return new Term.Age(lowering.signals.any(input.name()));
    } else if (!(value instanceof ResolvedValue.Input)
        && lowering.term(value) instanceof Term.Read read
        && read.signal().source() instanceof Signal.Member) {
      return new Term.Age(read.signal());
    }
    throw only(call).at().error("'age' takes the name of an input");
  }

  private Term duration(Expr.Call call, UseSite site) {
    site.require(Feature.HISTORY, call.at());
    lowering.constants.useClock();
    return new Term.Duration(
        lowering.constants.stretch(call.window(), site),
        lowering.formula(only(call), site.without(Feature.FUTURE, "'duration'")));
  }

  private Term belief(Expr.Call call, UseSite site) {
    if (lowering.value(only(call), site)
        instanceof ResolvedValue.Proposition(Formula.InState state)) {
      return new Term.Belief(state.environment(), state.state());
    }
    throw only(call).at().error("'belief' takes a state of an environment, as in belief(road.ice)");
  }

  private Term prediction(Term.Prediction.Question kind, Expr.Call call, UseSite site) {
    String requirement = requirement(call, arguments(call, 2).getFirst(), site);
    return lowering.predictions.prediction(kind, requirement, call, site);
  }

  /** The requirement that an argument names, through the parameters of any definitions. */
  private String requirement(Expr.Call call, Expr argument, UseSite site) {
    site.require(Feature.VERDICTS, call.at());
    if (!(argument instanceof Name name)) {
      throw argument.at().error("'" + call.function().text() + "' takes the name of a requirement");
    }
    UseSite.Argument passed = site.arguments().get(name.text());
    if (passed != null) {
      return requirement(call, passed.expr(), site.with(passed.outer()));
    }
    return Scope.find("requirement", name, lowering.scope.requirements).name().text();
  }
}
