package dev.verge.lang.resolve;

import static dev.verge.lang.logic.Polarity.BY_SIGN;
import static dev.verge.lang.logic.Polarity.MIXED;
import static dev.verge.lang.logic.Polarity.NONE;

import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Polarity;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Statement;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The polarity of a constant in requirements, as in parametric STL. It is read from the text, since
 * resolving folds constants away. Machines and environments are not looked into, so it guides a
 * search and proves nothing.
 *
 * @param parameters the polarity of each argument of the definition that is being read
 */
record PolarityAnalysis(Scope scope, String constant, Map<String, Polarity> parameters) {
  /** The functions that never fall as an argument rises. */
  private static final Set<String> RISING =
      Set.of(
          "min max clamp real floor ceil round sign sqrt exp ln log10 asin atan mean integral duration count"
              .split(" ", -1));

  static Polarity of(Scope scope, String constant, Collection<String> requirements) {
    Polarity all = NONE;
    for (String name : requirements) {
      if (scope.requirements.get(name) instanceof Statement.Require requirement) {
        all = all.and(new PolarityAnalysis(scope, constant, Map.of()).of(requirement.formula()));
      }
    }
    return all;
  }

  private Polarity of(Expr expr) {
    return switch (expr) {
      case Expr.Name name -> name(name.text());
      case Expr.Call call -> call(call);
      case Expr.Chain chain -> chain(chain);
      case Expr.Logical logical -> logical(logical);
      case Expr.Comparison it -> {
        Polarity all = NONE;
        for (int i = 0; i < it.relations().size(); i++) {
          all =
              all.and(
                  compare(
                      of(it.operands().get(i)),
                      it.relations().get(i),
                      of(it.operands().get(i + 1))));
        }
        yield all;
      }
      case Expr.Chance it -> compare(of(it.operand()), it.relation(), of(it.threshold()));
      case Expr.Arithmetic it when it.operator() == Operator.NEGATE -> all(it.operands()).negated();
      case Expr.Arithmetic it when it.operator() == Operator.POWER -> {
        // The square of a difference falls and then rises.
        boolean difference =
            it.operands().getFirst() instanceof Expr.Chain base
                && base.operators().contains(Operator.SUBTRACT);
        yield all(it.operands()).atLeast(difference ? MIXED : BY_SIGN);
      }
      case Expr.Conditional it ->
          of(it.condition()).atLeast(MIXED).and(of(it.then())).and(of(it.otherwise()));
      case Expr.Quantified it -> of(it.body());
      case Expr.Doubtful it -> of(it.reading());
      default -> all(expr.parts()).atLeast(MIXED);
    };
  }

  private Polarity all(List<Expr> parts) {
    return parts.stream().map(this::of).reduce(NONE, Polarity::and);
  }

  private Polarity name(String name) {
    Polarity given = parameters.get(name);
    if (given != null || name.equals(constant)) {
      return given != null ? given : Polarity.POSITIVE;
    }
    Statement.Definition definition = scope.values.get(name);
    return definition == null
        ? NONE
        : new PolarityAnalysis(scope, constant, Map.of()).of(definition.body());
  }

  private Polarity call(Expr.Call call) {
    String function = call.function().text();
    Statement.Definition definition = scope.functions.get(function);
    if (definition != null
        && definition.parameters().size() == call.arguments().size()
        && call.window() == null) {
      Map<String, Polarity> arguments = new HashMap<>();
      for (int i = 0; i < call.arguments().size(); i++) {
        arguments.put(definition.parameters().get(i).text(), of(call.arguments().get(i)));
      }
      return new PolarityAnalysis(scope, constant, arguments).of(definition.body());
    } else if (!RISING.contains(function) || scope.customs.containsKey(function)) {
      return all(call.parts()).atLeast(MIXED);
    }
    Polarity width = width(call.window());
    return all(call.arguments())
        .and(
            switch (function) {
              case "max", "count", "duration" -> width;
              case "min" -> width.negated();
              default -> width.atLeast(MIXED);
            });
  }

  private Polarity chain(Expr.Chain chain) {
    Polarity result = of(chain.operands().getFirst());
    // A number as it is written is never negative.
    boolean literal = isLiteral(chain.operands().getFirst());
    for (int i = 0; i < chain.operators().size(); i++) {
      Expr operand = chain.operands().get(i + 1);
      Operator operator = chain.operators().get(i);
      boolean falls = operator == Operator.SUBTRACT || operator == Operator.DIVIDE;
      Polarity next = falls ? of(operand).negated() : of(operand);
      result =
          switch (operator) {
            case ADD, SUBTRACT -> result.and(next);
            case MULTIPLY, DIVIDE ->
                result.and(next).atLeast(literal || isLiteral(operand) ? NONE : BY_SIGN);
            default -> result.and(next).atLeast(MIXED);
          };
      literal &= isLiteral(operand);
    }
    return result;
  }

  private static boolean isLiteral(Expr expr) {
    return expr instanceof Expr.Numeral || expr instanceof Expr.Measure;
  }

  private Polarity logical(Expr.Logical logical) {
    List<Expr> operands = logical.operands();
    return switch (logical.connective()) {
      case NOT -> all(operands).negated();
      case IMPLIES -> of(operands.getFirst()).negated().and(of(operands.getLast()));
      case IFF -> all(operands).atLeast(MIXED);
      case ALWAYS, HISTORICALLY, RELEASE -> all(operands).and(width(logical.window()).negated());
      default -> all(operands).and(width(logical.window()));
    };
  }

  /** Positive if the window only gains samples. */
  private Polarity width(Expr.@Nullable Bounds window) {
    return window == null ? NONE : of(window.from()).negated().and(of(window.to()));
  }

  private static Polarity compare(Polarity left, Relation relation, Polarity right) {
    return switch (relation) {
      case GREATER, AT_LEAST -> left.and(right.negated());
      case LESS, AT_MOST -> right.and(left.negated());
      case EQUAL, UNEQUAL -> left.and(right).atLeast(MIXED);
    };
  }
}
