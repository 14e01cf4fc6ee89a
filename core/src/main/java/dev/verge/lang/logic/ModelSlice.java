package dev.verge.lang.logic;

import dev.verge.Signal;
import dev.verge.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The part of a specification that some requirements, outputs or rules depend on, as in program
 * slicing. The slice of {@code G gap > 100 / mu} has the input gap, the environment that gives mu,
 * and the inputs that the environment reads.
 */
public final class ModelSlice {
  /** A model's declarations by name, which its slices share. */
  public static final class Index {
    private final SpecModel model;
    private final Map<String, Signal> signals;
    private final Map<String, RequirementDef> claims;
    private final Map<String, List<MachineDef>> linkedMachines = new HashMap<>();

    public Index(SpecModel model) {
      this.model = model;
      signals = byName(model.signals(), Signal::name);
      claims = byName(model.claims(), RequirementDef::name);
      for (List<MachineDef> linked :
          ConnectedComponents.linked(model.machines(), MachineDef::links)) {
        linked.forEach(machine -> linkedMachines.put(machine.name(), linked));
      }
    }

    private static <T> Map<String, T> byName(List<T> items, Function<T, String> name) {
      return items.stream().collect(Collectors.toMap(name, item -> item));
    }

    public ModelSlice empty() {
      return new ModelSlice(this);
    }

    /** The slice of everything. */
    public ModelSlice whole() {
      ModelSlice all = empty();
      model.reported().forEach(all::addRequirement);
      model.outputs().keySet().forEach(all::addOutput);
      model.rules().forEach(all::addRule);
      model.environments().forEach(it -> all.addEnvironment(it.name()));
      model.modes().forEach(it -> all.addModes(it.name()));
      model.signals().forEach(it -> all.addInput(it.name()));
      return all;
    }
  }

  private final Index index;
  private final SpecModel model;
  private final Map<String, Signal> inputs = new HashMap<>();
  private final Set<String> requirements = new HashSet<>();
  private final Set<String> environments = new HashSet<>();
  private final Set<String> modes = new HashSet<>();
  private final Set<String> outputs = new HashSet<>();
  private final Set<Object> rules = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, Set<String>> texts = new HashMap<>();
  private final Set<String> aged = new HashSet<>();
  private final Set<String> recalledEvents = new HashSet<>();

  /** The parts that lie under a past window, and have been searched for events. */
  private final Set<Object> recalled = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Set<String> timedMachines = new HashSet<>();
  private boolean inMachine;
  private boolean looksBack;
  private boolean countsSamples;

  private ModelSlice(Index index) {
    this.index = index;
    model = index.model;
  }

  /** Adds a claim, or a machine with those that it is linked to. */
  public ModelSlice addRequirement(String name) {
    RequirementDef claim = index.claims.get(name);
    if (claim != null && requirements.add(name)) {
      // The G around a requirement only repeats the question.
      addFormula(
          claim.formula() instanceof Formula.Always always && always.direction() == Direction.FUTURE
              ? always.operand()
              : claim.formula());
      if (claim.assuming() != null) {
        addEnvironment(claim.assuming());
      }
      countsSamples |= claim.chance() != null;
    }
    for (MachineDef machine : index.linkedMachines.getOrDefault(name, List.of())) {
      if (requirements.add(machine.name())) {
        boolean outer = inMachine;
        inMachine = true;
        machine.terms().forEach(this::addTerm);
        inMachine = outer;
        countsSamples = true;
      }
    }
    return this;
  }

  public ModelSlice addOutput(String name) {
    outputs.add(name);
    return addTerm(Objects.requireNonNull(model.outputs().get(name)));
  }

  public ModelSlice addRule(SpecModel.Rule rule) {
    rules.add(rule);
    rule.arguments().forEach(this::addTerm);
    return addFormula(rule.condition());
  }

  public ModelSlice addEnvironment(String name) {
    if (environments.add(name)) {
      Environment environment = model.environment(name);
      for (Environment.State state : environment.states()) {
        addFormula(state.evidence());
        state.observations().forEach(observation -> addInput(observation.signal().name()));
      }
      environment.transitions().forEach(transition -> addFormula(transition.trigger()));
    }
    return this;
  }

  public ModelSlice addModes(String name) {
    if (modes.add(name)) {
      addInput(model.automaton(name).input().name());
      model.automaton(name).edges().forEach(edge -> addFormula(edge.guard()));
    }
    return this;
  }

  public ModelSlice addInput(String name) {
    Signal signal = index.signals.get(name);
    if (signal != null && inputs.put(name, signal) == null) {
      if (signal.source() instanceof Signal.Reports reports && reports.at() != null) {
        addInput(reports.at());
      } else if (signal.source() instanceof Signal.Member member) {
        addInput(member.set());
      }
    }
    return this;
  }

  public ModelSlice addFormula(Formula formula) {
    return addTerm(new Term.Truth(formula));
  }

  private ModelSlice addTerm(Term term) {
    Trees.visit(term, this::note, this::note);
    return this;
  }

  private void note(Formula formula) {
    if (formula instanceof Formula.InState state) {
      addEnvironment(state.environment());
    } else if (formula instanceof Formula.InMode mode) {
      addModes(mode.modes());
    } else if (formula instanceof Formula.Compare compare) {
      noteText(compare.left(), compare.right());
      noteText(compare.right(), compare.left());
    } else if (formula instanceof Formula.Temporal temporal) {
      boolean past = temporal.direction() == Direction.PAST;
      looksBack |= past;
      countsSamples |= !past || formula instanceof Formula.Next;
      if (past && formula instanceof Formula.Windowed windowed && !recalled.contains(formula)) {
        recall(windowed.window(), new Term.Truth(formula));
      }
    }
  }

  private void noteText(Term value, Term other) {
    if (other instanceof Term.Choice choice) {
      noteText(value, choice.then());
      noteText(value, choice.otherwise());
    } else if (other instanceof Term.Text text) {
      switch (value) {
        case Term.Choice choice -> {
          noteText(choice.then(), text);
          noteText(choice.otherwise(), text);
        }
        case Term.Read read ->
            texts
                .computeIfAbsent(
                    read.signal().source() instanceof Signal.Member member
                        ? fieldName(member.set(), member.field())
                        : read.signal().name(),
                    unused -> new LinkedHashSet<>())
                .add(text.value());
        case Term.Shift shift -> noteText(shift.operand(), text);
        case Term.Ago ago -> noteText(ago.operand(), text);
        case Term.Latest latest -> noteText(latest.operand(), text);
        default -> {}
      }
    }
  }

  private void note(Term term) {
    switch (term) {
      case Term.Read read -> {
        addInput(read.signal().name());
        if (read.signal().source() instanceof Signal.Member member) {
          addInput(member.set());
        }
      }
      case Term.Age age -> {
        addInput(age.signal().name());
        noteAge(age);
        looksBack = true;
      }
      case Term.UpdateTime update -> update.inputs().forEach(input -> addInput(input.name()));
      case Term.Parameter parameter -> addEnvironment(parameter.environment());
      case Term.Belief belief -> addEnvironment(belief.environment());
      case Term.Surprised surprised -> addEnvironment(surprised.environment());
      case Term.Violated violated -> addRequirement(violated.requirement());
      case Term.Undecided undecided -> addRequirement(undecided.requirement());
      case Term.Risk risk -> addRisk(risk);
      case Term.Prediction it -> addPrediction(it);
      case Term.Search search -> addInput(search.input().name());
      case Term.Active active -> addMachine(active.machine());
      case Term.Variable variable -> addMachine(variable.machine());
      case Term.Duration duration -> recall(duration.window(), term);
      case Term.Folded folded -> recall(folded.window(), term);
      case Term.Aggregate aggregate -> {
        recall(aggregate.window(), term);
        aggregate.awaited().forEach(input -> addInput(input.name()));
      }
      case Term.Ago unused -> looksBack = true;
      case Term.Slope unused -> looksBack = true;
      case Term.Latest unused -> looksBack = true;
      case Term.Shift unused -> countsSamples = true;
      case Term.Binder binder -> {
        // The walk that led here leaves out what reads the binder's own variable.
        Trees.visit(binder.body(), unused -> {}, this::noteAge);
        if (binder instanceof Term.Reduction reduction) {
          Trees.visit(reduction.operand(), unused -> {}, this::noteAge);
        } else if (binder instanceof Term.Frozen frozen) {
          noteFrozenText(frozen);
        }
      }
      // These name nothing, and their operands are visited.
      case Term.Real unused -> {}
      case Term.Lifted unused -> {}
      case Term.Draw unused -> {}
      case Term.Exact unused -> {}
      case Term.Text unused -> {}
      case Term.Widen unused -> {}
      case Term.Apply unused -> {}
      case Term.Call unused -> {}
      case Term.Table unused -> {}
      case Term.Choice unused -> {}
      case Term.Rate unused -> {}
      case Term.Reaches unused -> {}
      case Term.HasValue unused -> {}
      case Term.Truth unused -> {}
      case Term.Raised unused -> {}
      case Term.Past unused -> {}
    }
  }

  /** A text that is compared with a frozen value is compared with what was frozen. */
  private void noteFrozenText(Term.Frozen frozen) {
    Term variable = new Term.Read(frozen.variable());
    for (Formula part : Trees.find(frozen.body(), Formula.Compare.class)) {
      if (Trees.terms(part).contains(variable)) {
        Trees.terms(part).forEach(side -> noteText(frozen.value(), side));
      }
    }
  }

  /** The silence of an object's field ends with a frame of its set. */
  private void noteAge(Term term) {
    if (term instanceof Term.Age(Signal signal)) {
      aged.add(signal.source() instanceof Signal.Member member ? member.set() : signal.name());
    }
  }

  /**
   * Adds a machine that is read. Machines see what one another's timers do; anything else needs a
   * sample for that.
   */
  public ModelSlice addMachine(String name) {
    addRequirement(name);
    List<MachineDef> linked = index.linkedMachines.getOrDefault(name, List.of());
    if (!inMachine && linked.stream().anyMatch(MachineDef::hasTimers)) {
      linked.forEach(machine -> timedMachines.add(machine.name()));
    }
    return this;
  }

  /** The risk of a requirement that reads no environment takes its step from all of them. */
  private void addRisk(Term.Risk risk) {
    addRequirement(risk.requirement());
    countsSamples = true;
    RequirementDef claim = index.claims.get(risk.requirement());
    if (claim != null && Environment.mentioned(claim.formula(), model.environments()).isEmpty()) {
      model.environments().forEach(environment -> addEnvironment(environment.name()));
    }
  }

  private void addPrediction(Term.Prediction prediction) {
    addRequirement(prediction.requirement());
    addFormula(prediction.dynamics().reads());
    countsSamples = true;
  }

  private void recall(Window window, Term term) {
    looksBack = true;
    if (!window.equals(Window.ALL) && !recalled.contains(term)) {
      for (Object part : Trees.find(term, Object.class)) {
        recalled.add(part);
        if (part instanceof Term.Read read && read.signal().type() == Type.EVENT) {
          recalledEvents.add(read.signal().name());
        }
      }
    }
  }

  /** The names of its inputs, those from context included. */
  public Set<String> inputs() {
    return Collections.unmodifiableSet(inputs.keySet());
  }

  /** The name under which {@link #texts} knows a field of all the objects of a set. */
  public static String fieldName(String set, String field) {
    return field.isEmpty() ? set : set + "." + field;
  }

  /** The texts that it compares an input or a field with. */
  public List<String> texts(String input) {
    return List.copyOf(texts.getOrDefault(input, Set.of()));
  }

  /** The names of its claims and machines. */
  public Set<String> requirements() {
    return Collections.unmodifiableSet(requirements);
  }

  public boolean hasEnvironment(String name) {
    return environments.contains(name);
  }

  public boolean hasModes(String name) {
    return modes.contains(name);
  }

  /** Whether one more sample in a silence could mean more than another look at the present. */
  public boolean countsSamples() {
    return countsSamples;
  }

  public SampleRule sampleRule() {
    Set<String> fed = names(Signal::isFed);
    Set<String> events = names(input -> input.type() == Type.EVENT);
    Set<String> expiring =
        names(
            input ->
                input.isFed()
                    && input.type() != Type.EVENT
                    && input.expires().orElse(Signal.NEVER) != Signal.NEVER);
    boolean onlyEvents = !looksBack && !events.isEmpty() && events.size() == inputs.size();
    return new SampleRule(
        fed,
        new SilenceCauses(
            expiring,
            names(input -> input.isFed() && aged.contains(input.name())),
            Set.copyOf(recalledEvents),
            Set.copyOf(timedMachines),
            onlyEvents));
  }

  private Set<String> names(Predicate<Signal> test) {
    return inputs.values().stream().filter(test).map(Signal::name).collect(Collectors.toSet());
  }

  /** The specification that has only this. */
  public SpecModel toModel() {
    return toModel(requirements);
  }

  /** The same, in which only these of its requirements are reported. */
  public SpecModel toModel(Set<String> reported) {
    Map<String, Term> keptOutputs = new LinkedHashMap<>(model.outputs());
    keptOutputs.keySet().retainAll(outputs);
    return new SpecModel(
        keep(model.signals(), it -> inputs.containsKey(it.name())),
        keep(model.claims(), it -> requirements.contains(it.name())),
        keptOutputs,
        keep(model.rules(), rules::contains),
        keep(model.environments(), it -> environments.contains(it.name())),
        keep(model.modes(), it -> modes.contains(it.name())),
        keep(model.machines(), it -> requirements.contains(it.name())),
        keep(model.noises(), it -> inputs.containsKey(it.signal().name())),
        keep(model.reported(), reported::contains),
        model.doubtfulLetters(),
        model.time(),
        model.clockUse(),
        model.windowWithUnit(),
        model.names(),
        model.expectations());
  }

  private static <T> List<T> keep(List<T> items, Predicate<T> test) {
    return items.stream().filter(test).toList();
  }
}
