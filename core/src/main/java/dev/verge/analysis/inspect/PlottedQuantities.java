package dev.verge.analysis.inspect;

import dev.verge.Estimate;
import dev.verge.Monitor;
import dev.verge.Output;
import dev.verge.Requirement;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.Verdict;
import dev.verge.analysis.inspect.PlottedQuantity.Kind;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.ModeAutomaton;
import dev.verge.lang.logic.ObjectVariable;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.text.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the {@link PlottedQuantity}s of a specification, and the outputs that they need. */
final class PlottedQuantities {
  /** Further texts, or combinations of a machine's states, share one label. */
  private static final int MAX_LABELS = 64;

  private static final double NEARLY_CERTAIN = 0.99;

  private final SpecModel model;
  private final Map<String, Term> outputs = new LinkedHashMap<>();
  private final List<Function<Monitor, PlottedQuantity>> gauges = new ArrayList<>();

  /** For each requirement, the inputs, and the names of the automata, that it reads. */
  private final Map<String, Set<Object>> uses = new LinkedHashMap<>();

  /** Of the model's requirements, only the {@code reported} ones are shown. */
  PlottedQuantities(SpecModel model, Set<String> reported, boolean chances) {
    this.model = model;
    model.claims().forEach(it -> uses.put(it.name(), RequirementReads.of(model, it)));
    model.machines().forEach(it -> uses.put(it.name(), RequirementReads.of(model, it)));
    uses.keySet().retainAll(reported);
    for (Signal signal : model.signals()) {
      if (signal.source() instanceof Signal.ObjectSet) {
        Term count =
            new Term.Reduction(
                Term.Reduction.Kind.COUNT,
                new ObjectVariable("each", signal),
                Formula.TRUE,
                new Term.Real(1));
        term(Kind.INPUT, "number of " + signal.name(), signal.name(), users(signal), count);
      } else if (!(signal.source() instanceof Signal.Member member
          && member.field().equals(Signal.Member.IDENTITY))) {
        term(Kind.INPUT, signal.name(), signal.name(), users(signal), new Term.Read(signal));
      }
    }
    model.environments().forEach(this::environment);
    model.modes().forEach(this::modes);
    model.machines().forEach(this::machine);
    predictions();
    model.outputs().forEach((name, term) -> term(Kind.OUTPUT, name, name, Set.of(), term));
    model.rules().stream().map(SpecModel.Rule::action).distinct().forEach(this::action);
    for (RequirementDef claim : model.claims()) {
      if (!reported.contains(claim.name())) {
        continue;
      }
      if (chances || claim.chance() == null) {
        verdict(claim.name());
      }
      if (chances && claim.chance() != null) {
        probability(claim.name(), "estimate", Estimate::probability);
        probability(claim.name(), "low", Estimate::low);
        probability(claim.name(), "high", Estimate::high);
      }
    }
    model.machines().stream()
        .map(MachineDef::name)
        .filter(reported::contains)
        .forEach(this::verdict);
  }

  Map<String, Term> outputs() {
    return outputs;
  }

  List<PlottedQuantity> on(Monitor monitor) {
    return gauges.stream().map(gauge -> gauge.apply(monitor)).toList();
  }

  private Set<String> users(Object thing) {
    return uses.entrySet().stream()
        .filter(entry -> entry.getValue().contains(thing))
        .map(Map.Entry::getKey)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private String output(Term term) {
    String name = String.valueOf(outputs.size());
    outputs.put(name, term);
    return name;
  }

  private void term(Kind kind, String name, String group, Set<String> users, Term term) {
    String key = output(term);
    gauges.add(
        monitor -> {
          Output output = monitor.output(key);
          if (term.type() != Type.TEXT) {
            boolean event = term instanceof Term.Read read && read.signal().type() == Type.EVENT;
            List<String> flag = event ? List.of("", "occurs") : List.of("false", "true");
            List<String> labels = term.type().isNumeric() ? null : flag;
            return new PlottedQuantity(kind, name, group, users, labels, output::value);
          }
          List<String> labels = new ArrayList<>();
          return new PlottedQuantity(
              kind,
              name,
              group,
              users,
              labels,
              () -> output.exact() instanceof String text ? code(labels, text) : Double.NaN);
        });
  }

  private static double code(List<String> labels, String text) {
    int code = labels.indexOf(text);
    if (code < 0 && labels.size() <= MAX_LABELS) {
      labels.add(labels.size() < MAX_LABELS ? text : "(others)");
    }
    return code < 0 ? labels.size() - 1 : code;
  }

  private void environment(Environment environment) {
    String name = environment.name();
    List<String> states = environment.states().stream().map(Environment.State::name).toList();
    List<Term> beliefs = new ArrayList<>();
    states.forEach(state -> beliefs.add(new Term.Belief(name, beliefs.size())));
    greatest(name, states, beliefs);
    for (int state = 0; state < states.size(); state++) {
      term(Kind.BELIEF, states.get(state), name, users(name), beliefs.get(state));
    }
  }

  private void modes(ModeAutomaton modes) {
    greatest(
        modes.name(),
        modes.modes().stream().map(ModeAutomaton.Mode::name).toList(),
        modes.modes().stream().<Term>map(mode -> new Term.Truth(mode.active())).toList());
  }

  /** The state whose term is over a half, as "probably" unless it is near 1; else unknown. */
  private void greatest(String name, List<String> states, List<Term> terms) {
    List<String> keys = terms.stream().map(this::output).toList();
    List<String> labels = new ArrayList<>(states);
    states.forEach(state -> labels.add("probably " + state));
    gauges.add(
        monitor -> {
          List<Output> weights = keys.stream().map(monitor::output).toList();
          DoubleSupplier reading =
              () -> {
                double best = Double.NaN;
                double most = 0.5;
                for (int state = 0; state < weights.size(); state++) {
                  if (weights.get(state).value() > most) {
                    most = weights.get(state).value();
                    best = state;
                  }
                }
                return most >= NEARLY_CERTAIN ? best : best + states.size();
              };
          return new PlottedQuantity(Kind.STATE, name, name, users(name), labels, reading);
        });
  }

  private void machine(MachineDef machine) {
    String name = machine.name();
    Map<String, String> leaves = new LinkedHashMap<>();
    for (int index = 0; index < machine.states().size(); index++) {
      MachineDef.State state = machine.states().get(index);
      if (state.regions().isEmpty()) {
        boolean error =
            machine.ancestry(index).stream().anyMatch(it -> machine.states().get(it).error());
        leaves.put(output(new Term.Active(name, index)), state.name() + (error ? " (error)" : ""));
      }
    }
    gauges.add(monitor -> configuration(monitor, name, leaves));
    for (int index = 0; index < machine.variables().size(); index++) {
      MachineDef.Variable variable = machine.variables().get(index);
      Term term = new Term.Variable(name, index, variable.type());
      term(Kind.VARIABLE, name + "." + variable.name(), name, users(name), term);
    }
  }

  private PlottedQuantity configuration(Monitor monitor, String name, Map<String, String> leaves) {
    List<Output> flags = leaves.keySet().stream().map(monitor::output).toList();
    List<String> states = List.copyOf(leaves.values());
    List<String> labels = new ArrayList<>();
    DoubleSupplier reading =
        () -> {
          String active = "";
          for (int state = 0; state < flags.size(); state++) {
            if (flags.get(state).value() == 1) {
              active = active.isEmpty() ? states.get(state) : active + ", " + states.get(state);
            }
          }
          return active.isEmpty() ? Double.NaN : code(labels, active);
        };
    return new PlottedQuantity(Kind.STATE, name, name, users(name), labels, reading);
  }

  private void predictions() {
    Map<Term, Integer> occurrences = new LinkedHashMap<>();
    model.reactions().forEach(term -> count(term, 1, occurrences));
    // What a search predicts is about the values that it tries.
    for (Term part : List.copyOf(occurrences.keySet())) {
      if (part instanceof Term.Search search) {
        count(
            new Term.Truth(search.condition()), -occurrences.getOrDefault(search, 0), occurrences);
      }
    }
    occurrences.values().removeIf(count -> count <= 0);
    for (Term part : occurrences.keySet()) {
      if (part instanceof Term.Risk(String requirement, int steps)) {
        String name = "within " + steps + (steps == 1 ? " step" : " steps");
        term(Kind.RISK, name, requirement, Set.of(requirement), part);
      } else if (part instanceof Term.Prediction it) {
        Kind kind = it.kind() == Term.Prediction.Question.RISK ? Kind.RISK : Kind.TIME_TO_VIOLATION;
        String name = "within " + Spelling.seconds(it.steps() * it.dynamics().step()) + " s";
        term(kind, name, it.requirement(), Set.of(it.requirement()), part);
      }
    }
  }

  private static void count(Term whole, int weight, Map<Term, Integer> occurrences) {
    Trees.visit(
        whole, (Formula unused) -> {}, part -> occurrences.merge(part, weight, Integer::sum));
  }

  private void action(String name) {
    gauges.add(
        monitor -> {
          AtomicBoolean raised = new AtomicBoolean();
          monitor.onAction(name, action -> raised.set(true));
          DoubleSupplier reading = () -> raised.getAndSet(false) ? 1 : 0;
          return new PlottedQuantity(
              Kind.ACTION, name, name, Set.of(), List.of("", "raised"), reading);
        });
  }

  private void probability(String name, String figure, ToDoubleFunction<Estimate> part) {
    gauges.add(
        monitor -> {
          Requirement requirement = monitor.requirement(name);
          DoubleSupplier reading =
              () -> requirement.estimate().map(part::applyAsDouble).orElse(Double.NaN);
          return new PlottedQuantity(Kind.PROBABILITY, figure, name, Set.of(name), null, reading);
        });
  }

  private void verdict(String name) {
    List<String> labels = Stream.of(Verdict.values()).map(Verdict::label).toList();
    List<Verdict> verdicts = List.of(Verdict.values());
    gauges.add(
        monitor -> {
          Requirement requirement = monitor.requirement(name);
          DoubleSupplier reading = () -> verdicts.indexOf(requirement.verdict());
          return new PlottedQuantity(Kind.VERDICT, name, name, Set.of(name), labels, reading);
        });
  }
}
