package dev.verge.lang.resolve;

import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.Statement;
import dev.verge.lang.syntax.Statement.Environment.Setting;
import dev.verge.lang.syntax.Statement.Environment.Share;
import dev.verge.lang.syntax.Statement.Environment.State;
import dev.verge.lang.syntax.Statement.Environment.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Resolves one environment, and the states and parameters that other statements mention. */
final class EnvironmentResolver implements ExpressionResolver.Owner {
  private final ExpressionResolver lowering;
  private final Statement.Environment written;
  private final String name;
  private final Map<String, Integer> states = new LinkedHashMap<>();

  /** Each parameter's value in each state, in the states' order. */
  private final Map<String, List<Expr>> parameters = new LinkedHashMap<>();

  EnvironmentResolver(ExpressionResolver lowering, Statement.Environment written) {
    this.lowering = lowering;
    this.written = written;
    this.name = written.name().text();
    if (written.states().isEmpty()) {
      throw written.name().at().error("this environment lists no state");
    } else if (written.states().size() > Environment.MAX_STATES) {
      throw written
          .name()
          .at()
          .error("this environment has more than " + Environment.MAX_STATES + " states");
    }
    Map<String, Name> taken = new HashMap<>();
    for (State state : written.states()) {
      Scope.declare(taken, state.name());
      states.put(state.name().text(), states.size());
    }
    for (State state : written.states()) {
      Map<String, Name> own = new HashMap<>();
      for (Setting setting : state.parameters()) {
        Name clash = taken.get(setting.name().text());
        if (clash != null) {
          throw Scope.twice(setting.name(), clash);
        }
        Scope.declare(own, setting.name());
        parameters
            .computeIfAbsent(setting.name().text(), unused -> new ArrayList<>())
            .add(setting.value());
      }
    }
    parameters.forEach(this::checkComplete);
  }

  @Override
  public ResolvedValue member(Name part, UseSite site) {
    Integer state = states.get(part.text());
    if (state != null) {
      return ResolvedValue.of(new Formula.InState(name, state));
    }
    List<Expr> values = parameters.get(part.text());
    if (values == null) {
      List<String> members = new ArrayList<>(states.keySet());
      members.addAll(parameters.keySet());
      throw Scope.unknown("state or parameter of '" + name + "'", part, members);
    }
    return ResolvedValue.of(new Term.Parameter(name, part.text(), byState(values)));
  }

  /** Resolves the model, and adds the checks that must wait until every type is known. */
  Environment resolve(DistributionResolver distributions, List<Runnable> checks) {
    long period =
        written.period() == null
            ? 0
            : lowering.constants.positiveNanos(written.period(), UseSite.CONSTANT);
    double[] initial = initial();
    List<Environment.State> resolved = new ArrayList<>();
    for (State state : written.states()) {

      resolved.add(
          new Environment.State(
              state.name().text(),
              lowering.condition(state.when(), UseSite.ENVIRONMENT),
              initial[resolved.size()],
              observations(state, distributions)));
    }
    List<Environment.Transition> transitions = new ArrayList<>();
    Map<Integer, ExitProbabilities> exits = new LinkedHashMap<>();
    for (Step step : written.steps()) {
      int from = index(step.from());
      int to = index(step.to());
      Rational probability = lowering.constants.probability(step.probability(), UseSite.CONSTANT);
      Formula trigger = lowering.condition(step.when(), UseSite.ENVIRONMENT);
      exits
          .computeIfAbsent(from, unused -> new ExitProbabilities())
          .add(step.from(), probability, trigger);
      // A step to the same state takes up probability, but is what happens anyway.
      if (from != to && probability.signum() > 0) {
        transitions.add(new Environment.Transition(from, to, probability.doubleValue(), trigger));
      }
    }
    exits.values().forEach(exit -> checks.add(exit::check));
    return new Environment(name, period, List.copyOf(resolved), List.copyOf(transitions));
  }

  private void checkComplete(String parameter, List<Expr> values) {
    if (values.size() == states.size()) {
      return;
    }
    for (State state : written.states()) {
      if (state.parameters().stream().noneMatch(it -> it.name().text().equals(parameter))) {
        throw state
            .name()
            .at()
            .error("the state '" + state.name().text() + "' gives no value to '" + parameter + "'");
      }
    }
  }

  private List<Term> byState(List<Expr> exprs) {
    List<ResolvedValue> values = new ArrayList<>();
    Type kind = null;
    for (Expr expr : exprs) {
      ResolvedValue value = lowering.value(expr, UseSite.ENVIRONMENT);
      values.add(value);
      kind = kind == null ? lowering.kind(value) : kind;
    }
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < exprs.size(); i++) {
      terms.add(lowering.term(values.get(i), kind == null ? Type.REAL : kind, exprs.get(i).at()));
    }
    return terms.getFirst().type().isNumeric()
        ? ArithmeticBuilder.unify(terms)
        : List.copyOf(terms);
  }

  /** An entry without a probability takes an equal part of what the others leave. */
  private double[] initial() {
    double[] initial = new double[states.size()];
    if (written.initial().isEmpty()) {
      Arrays.fill(initial, 1.0 / initial.length);
      return initial;
    }
    Map<String, Name> listed = new HashMap<>();
    List<Integer> open = new ArrayList<>();
    for (Share share : written.initial()) {
      Scope.declare(listed, share.state());
      if (share.probability() == null) {
        open.add(index(share.state()));
      } else {
        initial[index(share.state())] =
            lowering.constants.probability(share.probability(), UseSite.CONSTANT).doubleValue();
      }
    }
    double left = Math.max(0, 1 - Arrays.stream(initial).sum());
    open.forEach(state -> initial[state] = left / open.size());
    return ConstantEvaluator.shares(
        initial, "the initial probabilities", written.initial().getFirst().state().at());
  }

  private List<Environment.Observation> observations(
      State state, DistributionResolver distributions) {
    Map<String, Name> own = new HashMap<>();
    List<Environment.Observation> observations = new ArrayList<>();
    for (Setting setting : state.observations()) {
      Scope.declare(own, setting.name());
      observations.add(
          new Environment.Observation(
              lowering.signals.number(setting.name()), distributions.withDensity(setting.value())));
    }
    return List.copyOf(observations);
  }

  private int index(Name state) {
    return Scope.find("state of '" + name + "'", state, states);
  }
}
