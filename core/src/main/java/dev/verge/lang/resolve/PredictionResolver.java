package dev.verge.lang.resolve;

import dev.verge.Rational;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.Dynamics;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Term.Prediction.Question;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Resolves {@code risk}, {@code time_to_violation}, {@code greatest} and {@code least}. */
final class PredictionResolver {
  private static final int MAX_STEPS = 1_000_000;

  /** The same where each step has to be taken at each sample. */
  private static final int MAX_PREDICTED_STEPS = 10_000;

  final DynamicsResolver dynamics;

  private final ExpressionResolver lowering;
  private final RiskValidator risks;
  private final List<Consumer<PredictionValidator>> checks = new ArrayList<>();

  PredictionResolver(ExpressionResolver lowering, RiskValidator risks, ImportFolder folder) {
    this.lowering = lowering;
    this.risks = risks;
    dynamics = new DynamicsResolver(lowering, new DistributionResolver(lowering.constants, folder));
  }

  /** Runs the checks that need the whole specification. */
  void verify(SpecModel model) {
    checks.forEach(check -> check.accept(new PredictionValidator(model)));
  }

  /** A call of {@code risk} or {@code time_to_violation} on a requirement. */
  Term prediction(Question kind, String requirement, Expr.Call call, UseSite site) {
    String name = "'" + call.function().text() + "'";
    lowering.scope.requireSamples(name, call.at());
    risks.check(name, requirement, call.at());
    Formula formula = Objects.requireNonNull(risks.claims().get(requirement)).formula();
    List<Environment> all = risks.environments();
    Expr horizon = call.arguments().getLast();
    long step = dynamics.step();
    int units = lowering.constants.units();
    Rational count = lowering.constants.exact(horizon, site, "the horizon of " + name);
    // Only a risk counts steps. Elsewhere in the language, a time without a unit is in seconds.
    boolean timed = kind != Question.RISK || lowering.constants.units() > units;
    // With inputs held still, and environments that each move once a step.
    boolean plain = step == 0 && kind == Question.RISK;
    long nanos = timed ? lowering.constants.nanos(count, horizon) : 0;
    if (step == 0) {
      long every = Environment.step(formula, all);
      if (every == 0 && (timed || !plain)) {
        throw horizon
            .at()
            .error(
                name
                    + " needs the length of a step: add 'dynamics every 100ms { ... }', or an"
                    + " environment with 'every'"
                    + (plain ? "; or give a number of steps" : ""));
      }
      step = nanos > 0 ? Math.min(every, nanos) : every;
      plain &=
          !timed
              || (step == every
                  && Environment.mentioned(formula, all).stream()
                      .allMatch(it -> it.period() == every));
    } else if (nanos > 0 && nanos < step) {
      throw horizon.at().error("this duration is shorter than one step of the dynamics");
    }
    count = timed ? Rational.of(nanos / step) : count;
    int most = plain ? MAX_STEPS : MAX_PREDICTED_STEPS;
    if (!count.isWhole() || count.signum() < 0 || count.doubleValue() > most) {
      throw horizon.at().error(name + " looks a whole number of steps ahead, from 0 to " + most);
    }
    int steps = count.numerator().intValueExact();
    if (plain) {
      return new Term.Risk(requirement, steps);
    }
    lowering.constants.nanos(Rational.of(step, 1_000_000_000).multiply(count), horizon);
    Dynamics needed = Dynamics.of(step, formula, all, dynamics::next);
    checks.add(it -> it.checkMoving(requirement, needed, dynamics::moves, call.at()));
    return new Term.Prediction(kind, requirement, steps, needed);
  }

  Term search(Expr.Search search, UseSite site) {
    String name = search.greatest() ? "'greatest'" : "'least'";
    if (!site.allowed().contains(Feature.VERDICTS)) {
      throw search
          .at()
          .error(site.what() + " cannot use " + name + "; it is for outputs and 'on' rules");
    }
    lowering.scope.requireSamples(name, search.at());
    if (!(lowering.value(search.input(), site) instanceof ResolvedValue.Input written)
        || written.at() != null) {
      throw search.input().at().error(name + " takes the name of an input");
    }
    Signal input = lowering.signals.number(written.name());
    if (input.type() == Type.RATIONAL) {
      throw search.input().at().error(name + " takes a real or an int, but this is rational");
    }
    Term low = end(search.low(), input, site);
    Term high = end(search.high(), input, site);
    if (ArithmeticBuilder.isConstant(low)
        && ArithmeticBuilder.isConstant(high)
        && ArithmeticBuilder.doubleValue(low) > ArithmeticBuilder.doubleValue(high)) {
      throw search.low().at().error("this range ends before it starts");
    }
    Formula condition = lowering.whole(search.condition(), site);
    Term.Search term = new Term.Search(search.greatest(), input, low, high, condition);
    if (!Binders.presences(term).isEmpty()) {
      throw search.at().error(name + " cannot be taken for each object of a set");
    }
    checks.add(it -> it.checkSearch(name, term, search.at()));
    return term;
  }

  private Term end(Expr expr, Signal input, UseSite site) {
    Expr.Measure outer = lowering.demands.beginTerm();
    Term end = lowering.number(expr, site);
    lowering.demands.measuredBy(
        lowering.demands.endTerm(outer), List.of(end, new Term.Read(input)));
    if (input.type() == Type.INT && end.type() != Type.INT) {
      throw expr.at().error("'" + input.name() + "' is an int, so its range has whole ends");
    } else if (end instanceof Term.Real(double value) && !Double.isFinite(value)) {
      throw expr.at().error("a range has finite ends");
    }
    return ArithmeticBuilder.convert(end, input.type());
  }
}
