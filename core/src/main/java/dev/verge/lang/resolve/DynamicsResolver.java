package dev.verge.lang.resolve;

import dev.verge.Rational;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.Distribution;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.Statement;
import dev.verge.lang.text.NameSuggestions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the {@code dynamics} block. An equation is read only when a prediction needs it, so that
 * the others ask nothing of a log.
 */
final class DynamicsResolver {
  private final ExpressionResolver lowering;
  private final DistributionResolver distributions;
  private final Statement.@Nullable Dynamics written;
  private final Map<String, Term> resolved = new HashMap<>();

  /** Each call in the equation being read, with its draw. Passing that on does not repeat it. */
  private final IdentityHashMap<Expr, @Nullable Term> calls = new IdentityHashMap<>();

  private int draws;
  private boolean inEquation;

  DynamicsResolver(ExpressionResolver lowering, DistributionResolver distributions) {
    this.lowering = lowering;
    this.distributions = distributions;
    Statement.Dynamics found = null;
    for (Statement statement : lowering.scope.statements) {
      if (statement instanceof Statement.Dynamics block) {
        if (found != null) {
          throw Scope.twice(block.name(), found.name());
        }
        found = block;
      }
    }
    written = found;
  }

  /** The nanoseconds of a step; 0 if there is no block. */
  long step() {
    return written == null
        ? 0
        : lowering.constants.positiveNanos(written.period(), UseSite.CONSTANT);
  }

  /** The right side for an input, if it has an equation. */
  Optional<Term> next(Signal input) {
    return equation(input).map(this::resolve);
  }

  boolean moves(Signal input) {
    return equation(input).isPresent();
  }

  private Optional<Statement.Dynamics.Equation> equation(Signal input) {
    return written == null
        ? Optional.empty()
        : written.equations().stream()
            .filter(it -> it.input().text().equals(input.name()))
            .findFirst();
  }

  /** The value of {@code dt} in a definition that an equation uses; else null. */
  @Nullable ResolvedValue stepIn(Name name, UseSite site) {
    return inEquation && name.text().equals("dt") && site.allowed().contains(Feature.ENVIRONMENTS)
        ? lowering.value(seconds(name), site)
        : null;
  }

  private Expr seconds(Name at) {
    return new Expr.Numeral(at.at(), Rational.of(step(), 1_000_000_000), false, false);
  }

  private Term resolve(Statement.Dynamics.Equation equation) {
    Name name = equation.input();
    Term next = resolved.get(name.text());
    if (next != null) {
      return next;
    }
    calls.clear();
    noteCalls(equation.next());
    UseSite site =
        UseSite.of("'dynamics'", Feature.INPUTS, Feature.HISTORY, Feature.ENVIRONMENTS)
            .with(Map.of("dt", new UseSite.Argument(seconds(name), Map.of())));
    inEquation = true;
    Expr.Measure outer = lowering.demands.beginTerm();
    ResolvedValue value = lowering.value(equation.next(), site);
    Expr.Measure measure = lowering.demands.endTerm(outer);
    inEquation = false;
    Signal input = lowering.signals.any(name);
    Type type = new Term.Read(input).type();
    if (type == Type.TEXT || type == Type.RATIONAL) {
      throw name.at()
          .error("'dynamics' moves reals, ints and Booleans, but this is " + type.label());
    }
    next = lowering.term(value, TypeInference.kind(type), equation.next().at());
    if (type == Type.INT && next.type() != Type.INT) {
      throw name.at().error("'" + name.text() + "' is an int, but its next value is not");
    }
    lowering.demands.measuredBy(measure, List.of(next, new Term.Read(input)));
    next =
        type == Type.BOOL
            ? new Term.Choice(next, new Term.Real(1), new Term.Real(0))
            : ArithmeticBuilder.convert(next, type);
    refuseUnforeseen(ExpansionLimits.shallow(next, name.at()), name);
    resolved.put(name.text(), next);
    return next;
  }

  private void noteCalls(Expr expr) {
    if (expr instanceof Expr.Call) {
      calls.put(expr, null);
    }
    expr.parts().forEach(this::noteCalls);
  }

  private static void refuseUnforeseen(Term next, Name at) {
    for (Term part : Trees.find(next, Term.class)) {
      String unforeseen = RiskValidator.unforeseen(part);
      if (unforeseen != null) {
        throw at.at()
            .error("'dynamics' cannot read " + unforeseen + ", whose future is not simulated");
      } else if (Trees.remembers(part) && !Trees.find(part, Term.Draw.class).isEmpty()) {
        throw at.at().error("a draw has no past, so it cannot stand in a term over time");
      }
    }
  }

  /** A distribution that stands for a fresh draw at each step. */
  Term draw(Expr.Call call, UseSite site) {
    if (!inEquation || !site.allowed().contains(Feature.ENVIRONMENTS)) {
      throw call.at()
          .error(
              "'%s' is a distribution, which stands only in 'dynamics', in 'noise' or after '~'"
                  .formatted(call.function().text()));
    }
    Term draw = calls.get(call);
    if (draw == null) {
      draw = newDraw(call, site);
      calls.replace(call, draw);
    }
    return draw;
  }

  /** Where the parameters vary, the draw is a standard one that is moved and stretched. */
  private Term newDraw(Expr.Call call, UseSite site) {
    String family = call.function().text();
    Distribution standard =
        switch (family) {
          case "normal" -> new Distribution.Normal(0, 1);
          case "laplace" -> new Distribution.Laplace(0, 1);
          case "uniform" -> new Distribution.Uniform(0, 1);
          case "drift" ->
              throw call.at()
                  .error("each draw in 'dynamics' is fresh; give a drifting input an equation");
          default -> null;
        };
    if (standard != null && call.window() == null) {
      List<Term> given = lowering.numbers(BuiltInFunctions.arguments(call, 2), site);
      if (!given.stream().allMatch(ArithmeticBuilder::isConstant)) {
        Term scale =
            family.equals("uniform")
                ? ArithmeticBuilder.apply(Operator.SUBTRACT, given.reversed())
                : given.getLast();
        Term spread =
            ArithmeticBuilder.apply(
                Operator.MULTIPLY, List.of(scale, new Term.Draw(draws++, standard)));
        return ArithmeticBuilder.apply(Operator.ADD, List.of(given.getFirst(), spread));
      }
    }
    Distribution distribution = distributions.at(site).any(call);
    return distribution instanceof Distribution.Empirical(List<Double> values) && values.size() == 1
        ? new Term.Real(values.getFirst())
        : new Term.Draw(draws++, distribution);
  }

  /**
   * Checks every equation, used or not. One for a misspelt name would leave the real input standing
   * still, and so hide a danger.
   *
   * @param read the inputs that the specification reads
   */
  void verify(List<String> read) {
    if (written == null) {
      return;
    }
    step();
    Map<String, Name> taken = new HashMap<>();
    Set<String> known = new HashSet<>(read);
    known.addAll(lowering.scope.inputs.keySet());
    for (Statement.Dynamics.Equation equation : written.equations()) {
      Scope.declare(taken, equation.input());
      Binders.signals(resolve(equation)).stream()
          .map(Signal::name)
          .filter(it -> read.contains(it) || read.stream().noneMatch(it::equalsIgnoreCase))
          .forEach(known::add);
    }
    for (Statement.Dynamics.Equation equation : written.equations()) {
      Name name = equation.input();
      if (!known.contains(name.text())) {
        throw name.at()
            .error(
                "nothing reads an input called '%s'%s"
                    .formatted(name.text(), NameSuggestions.suggestion(name.text(), read)));
      }
    }
  }
}
