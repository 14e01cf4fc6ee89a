package dev.verge.compile;

import dev.verge.Checker;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.analysis.explain.Explainer;
import dev.verge.analysis.inspect.Inspector;
import dev.verge.engine.clock.InputGroup;
import dev.verge.engine.probability.NoisyLogGenerator;
import dev.verge.groups.GroupedChecker;
import dev.verge.groups.SampleGroups;
import dev.verge.lang.clock.ClockUse;
import dev.verge.lang.logic.ModeAutomaton;
import dev.verge.lang.logic.ModelSlice;
import dev.verge.lang.logic.Polarity;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.SpecOrigin;
import dev.verge.lang.text.SpecificationNames;
import dev.verge.lang.text.Spelling;
import dev.verge.offline.CheckTemplate;
import dev.verge.plan.LiftedValues;
import dev.verge.plan.Plan;
import dev.verge.plan.RunErrors;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link Specification}, with what tools need beyond the API. */
public final class CompiledSpecification implements Specification {
  private final SpecModel model;
  private final SpecOrigin origin;
  private final Map<String, String> formulas = new HashMap<>();
  private final SpecificationCompiler compiler;
  private final Map<String, String> constants;

  /**
   * Whether the model and the origin have these constants, or others as {@link ThresholdConstants}.
   */
  private final boolean literal;

  /** What checks run, which other values of the constants may share. */
  private final SharedPlans.Match checks;

  /** What all else needs; null until something does. */
  private volatile @Nullable SampleGroups groups;

  CompiledSpecification(
      SpecificationCompiler compiler,
      Map<String, String> constants,
      SpecModel model,
      SpecOrigin origin,
      boolean literal,
      SharedPlans.Match checks,
      @Nullable SampleGroups groups) {
    this.compiler = compiler;
    this.constants = constants;
    this.model = model;
    this.origin = origin;
    this.literal = literal;
    model.claims().forEach(claim -> formulas.put(claim.name(), claim.text()));
    model.machines().forEach(machine -> formulas.put(machine.name(), machine.text()));
    formulas.keySet().retainAll(Set.copyOf(model.reported()));
    this.groups = groups;
    this.checks = checks;
  }

  /** What is behind a specification that a loader made. */
  public static CompiledSpecification of(Specification specification) {
    return (CompiledSpecification) specification;
  }

  @Override
  public Specification with(Map<String, String> changed) {
    Map<String, String> all = new LinkedHashMap<>(constants);
    all.putAll(changed);
    return all.equals(constants) ? this : compiler.with(all);
  }

  /** The part that reports only some requirements and raises only some actions, with no outputs. */
  public Specification slice(Set<String> requirements, Set<String> actions) {
    if (!literal) {
      return compiler.resolved(constants).slice(requirements, actions);
    }
    ModelSlice slice = new ModelSlice.Index(model).empty();
    requirements.forEach(slice::addRequirement);
    model.rules().stream().filter(rule -> actions.contains(rule.action())).forEach(slice::addRule);
    SpecModel part = slice.toModel(requirements);
    return new CompiledSpecification(
        compiler, constants, part, origin, true, compiler.shared().find(part), null);
  }

  /** What raising a constant does to the requirements, as far as their text shows. */
  public Polarity polarity(String constant) {
    return compiler.polarity(constants, constant, requirements());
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
    return lookUp(formulas, requirement);
  }

  @Override
  public String description(String requirement) {
    return lookUp(origin.descriptions(), requirement);
  }

  private String lookUp(Map<String, String> texts, String requirement) {
    if (!formulas.containsKey(requirement)) {
      RunErrors.find("requirement", requirement, requirements());
    }
    return Objects.requireNonNull(texts.get(requirement));
  }

  /** Its descriptions, constants and texts, for the record of what was judged. */
  public SpecOrigin origin() {
    return literal ? origin : compiler.resolved(constants).origin;
  }

  /** The requirements that it has, but that were not chosen, in the order written. */
  public List<String> leftOut() {
    return origin.descriptions().keySet().stream().filter(it -> !formulas.containsKey(it)).toList();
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
    return model.rules().stream().map(SpecModel.Rule::action).distinct().toList();
  }

  /**
   * The letters that were read as operators but could be names, as {@code Y} in {@code Y - X > 0}.
   * A log with a column of such a name must be refused, with the message given here.
   */
  public Map<String, String> doubtfulLetters() {
    return model.doubtfulLetters();
  }

  public SpecificationNames names() {
    return model.expectations().names();
  }

  /** For each input that names a mode or has named values, the only values that it may have. */
  public Map<String, List<String>> namedValues() {
    Map<String, List<String>> values = new HashMap<>(model.expectations().values());
    for (ModeAutomaton automaton : model.modes()) {
      values.merge(
          automaton.input().name(),
          automaton.modes().stream().map(ModeAutomaton.Mode::name).toList(),
          (some, others) -> some.stream().filter(others::contains).toList());
    }
    return values;
  }

  /**
   * For each input whose column may name no unit but an SI one, why, and the declaration to add.
   */
  public Map<String, String> inputsInSi() {
    Map<String, String> advice = new HashMap<>(model.expectations().si());
    advice.replaceAll(
        (input, why) ->
            "'%s' %s. To have it converted, declare%s unit"
                .formatted(input, why, declaration(input)));
    return advice;
  }

  /** Where and how an input is declared, or a field such as {@code cars.speed}. */
  private String declaration(String input) {
    for (Signal signal : model.signals()) {
      if (signal.source() instanceof Signal.ObjectSet && input.startsWith(signal.name() + ".")) {
        return " among the fields of '%s': %s"
            .formatted(signal.name(), Spelling.name(input.substring(signal.name().length() + 1)));
      }
    }
    return ": input " + Spelling.name(input);
  }

  /** The inputs that a requirement reads, through environments and machines too. */
  public Set<String> inputsOf(String requirement) {
    return checks.groups().plan().faults().inputsOf(requirement);
  }

  /** How far the answers depend on the log's clock. */
  public ClockUse clockUse() {
    return model.clockUse();
  }

  /** The nanoseconds that the shortest window written with a unit reaches, if any is. */
  public OptionalLong windowWithUnit() {
    return model.windowWithUnit();
  }

  /** What monitors run, for tools that print it in another language. */
  public Plan plan() {
    return groups().plan();
  }

  /** Monitors and checkers for runs whose rows come on several topics, or share their times. */
  public SampleGroups groups() {
    SampleGroups found = groups;
    if (found == null) {
      found =
          literal
              ? compiler.literalGroups(model, constants)
              : compiler.resolved(constants).groups();
      groups = found;
    }
    return found;
  }

  /** The analysis of the requirements, and their automata. */
  public Explainer explainer() {
    return new Explainer(plan());
  }

  /** The values behind the verdicts: signals, subformulas and states, sample by sample. */
  public Inspector inspector() {
    return new Inspector(plan(), groups(), SpecificationCompiler::plan);
  }

  @Override
  public Monitor newMonitor(Options options) {
    return groups().newMonitor(options);
  }

  @Override
  public UnaryOperator<Log> lift(long seed, int run) {
    if (model.noises().isEmpty()) {
      throw new VergeException(
          "the specification has no 'noise' line, so there is nothing to lift");
    }
    return NoisyLogGenerator.of(model.noises(), seed, run);
  }

  @Override
  public Checker newChecker(Options options) {
    return checks.groups().newChecker(options, this::complete);
  }

  /** The groups for which a file's rows are to be sorted out. */
  public List<InputGroup> inputGroups() {
    return checks.groups().inputGroups();
  }

  /** A checker for rows that have been sorted out by {@link #inputGroups}. */
  public GroupedChecker newRecordingChecker(Options options) {
    return checks.groups().newRecordingChecker(options, this::complete);
  }

  private CheckTemplate complete(CheckTemplate shared) {
    return checks.values().length == 0
        ? shared
        : shared.with(new LiftedValues(checks.values(), this::plan));
  }
}
