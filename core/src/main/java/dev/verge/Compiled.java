package dev.verge;

import dev.verge.check.LogChecker;
import dev.verge.explain.Explainer;
import dev.verge.inspect.Inspector;
import dev.verge.logic.Claim;
import dev.verge.logic.Machine;
import dev.verge.logic.Model;
import dev.verge.logic.Modes;
import dev.verge.monitor.LiveMonitor;
import dev.verge.plan.Faults;
import dev.verge.plan.Plan;
import dev.verge.probability.Lift;
import dev.verge.probability.Simulation;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@link Specification} that a {@link Loader} makes. */
final class Compiled implements Specification {
  private final Model model;
  private final Plan plan;

  Compiled(Model model) {
    this.model = model;
    plan = plan(model);
  }

  private static Plan plan(Model model) {
    return Plan.of(model, Simulation.RISK);
  }

  @Override
  public List<Signal> inputs() {
    return model.signals();
  }

  @Override
  public List<String> requirements() {
    return model.reported();
  }

  @Override
  public String formula(String requirement) {
    Faults.find("requirement", requirement, requirements());
    return Stream.concat(
            model.claims().stream().filter(it -> it.name().equals(requirement)).map(Claim::text),
            model.machines().stream()
                .filter(it -> it.name().equals(requirement))
                .map(Machine::text))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public List<String> warnings() {
    return model.machines().stream().flatMap(machine -> machine.warnings().stream()).toList();
  }

  @Override
  public List<String> outputs() {
    return List.copyOf(model.outputs().keySet());
  }

  @Override
  public List<String> actions() {
    return model.rules().stream().map(Model.Rule::action).distinct().toList();
  }

  @Override
  public Map<String, String> doubtfulLetters() {
    return model.doubtfulLetters();
  }

  @Override
  public Map<String, List<String>> modes() {
    return model.modes().stream()
        .collect(
            Collectors.toMap(
                automaton -> automaton.input().name(),
                automaton -> automaton.modes().stream().map(Modes.Mode::name).toList(),
                (some, others) -> some.stream().filter(others::contains).toList()));
  }

  @Override
  public ClockUse clockUse() {
    return model.clockUse();
  }

  @Override
  public Plan plan() {
    return plan;
  }

  @Override
  public Explainer explainer() {
    return new Explainer(plan);
  }

  @Override
  public Inspector inspector() {
    return new Inspector(plan, Compiled::plan);
  }

  @Override
  public Monitor newMonitor(Options options) {
    return new LiveMonitor(plan, options);
  }

  @Override
  public UnaryOperator<Log> lift(long seed, int run) {
    if (model.noises().isEmpty()) {
      throw new VergeException(
          "the specification has no 'noise' line, so there is nothing to lift");
    }
    return Lift.of(model.noises(), seed, run);
  }

  @Override
  public Checker newChecker(Options options) {
    return new LogChecker(plan, options);
  }
}
