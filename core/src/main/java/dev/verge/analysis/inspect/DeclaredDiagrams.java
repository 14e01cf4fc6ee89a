package dev.verge.analysis.inspect;

import dev.verge.Options;
import dev.verge.Output;
import dev.verge.engine.automata.AutomatonGraph;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.ModeAutomaton;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Turns the automata that a specification spells out into {@link AutomatonDiagram}s. */
final class DeclaredDiagrams {
  private final GroupScope scope;
  private final List<String> captions = new ArrayList<>();
  private final List<AutomatonGraph.State> states = new ArrayList<>();
  private final List<Term> active = new ArrayList<>();

  /** The state that is drawn first, and so changes places with state 0. */
  private int first;

  private DeclaredDiagrams(GroupScope scope) {
    this.scope = scope;
  }

  static List<String> names(SpecModel model) {
    return Stream.of(
            model.environments().stream().map(Environment::name),
            model.modes().stream().map(ModeAutomaton::name),
            model.machines().stream().map(MachineDef::name))
        .flatMap(names -> names)
        .toList();
  }

  /** The diagram at a place in {@link #names}. */
  static AutomatonDiagram diagram(GroupScope scope, int index) {
    SpecModel model = scope.model();
    DeclaredDiagrams builder = new DeclaredDiagrams(scope);
    int modes = index - model.environments().size();
    int machine = modes - model.modes().size();
    if (modes < 0) {
      return builder.environment(model.environments().get(index));
    }
    return machine < 0
        ? builder.modes(model.modes().get(modes))
        : builder.machine(model.machines().get(machine));
  }

  private AutomatonDiagram environment(Environment environment) {
    boolean started = false;
    for (Environment.State state : environment.states()) {
      if (state.initial() == 1) {
        first = states.size();
        started = true;
      }
      state(state.name(), new Term.Belief(environment.name(), states.size()));
    }
    for (Environment.Transition it : environment.transitions()) {
      String chance = BigDecimal.valueOf(it.probability()).stripTrailingZeros().toPlainString();
      edge(it.from(), it.to(), chance + when(it.trigger()));
    }
    return build("environment", started);
  }

  private AutomatonDiagram modes(ModeAutomaton modes) {
    modes.modes().forEach(mode -> state(mode.name(), new Term.Truth(mode.active())));
    modes.edges().forEach(edge -> edge(edge.from(), edge.to(), when(edge.guard())));
    return build("modes", false);
  }

  private AutomatonDiagram machine(MachineDef machine) {
    for (int state = 0; state < machine.states().size(); state++) {
      active.add(new Term.Active(machine.name(), state));
    }
    Collections.swap(active, 0, machine.regions().getFirst().initial());
    return new Lit(scope, scope.chart(machine.name()), true, active);
  }

  private String when(Formula guard) {
    return guard.equals(Formula.TRUE)
        ? ""
        : " when " + GroupScope.label(scope.printer().print(guard));
  }

  private void state(String name, Term weight) {
    states.add(new AutomatonGraph.State(name, false, new ArrayList<>()));
    active.add(weight);
  }

  private void edge(int from, int to, String caption) {
    int target = to == first ? 0 : to == 0 ? first : to;
    List<List<Integer>> guard = List.of(List.of(captions.size()));
    captions.add(caption.strip());
    states.get(from).edges().add(new AutomatonGraph.Edge(guard, List.of(target), List.of()));
  }

  private AutomatonDiagram build(String remark, boolean started) {
    Collections.swap(states, 0, first);
    Collections.swap(active, 0, first);
    AutomatonGraph graph =
        new AutomatonGraph(captions, AutomatonGraph.Acceptance.FINAL, 0, states, remark);
    return new Lit(scope, graph, started, active);
  }

  /** A graph with a term for each state, which is positive while the state is possible. */
  private record Lit(GroupScope scope, AutomatonGraph graph, boolean hasStart, List<Term> weights)
      implements AutomatonDiagram {
    @Override
    public void follow(
        Options options, Consumer<Consumer<RecordedRows>> source, Listener listener) {
      Map<String, Term> outputs = new LinkedHashMap<>();
      weights.forEach(weight -> outputs.put(String.valueOf(outputs.size()), weight));
      List<Output> readings = new ArrayList<>();
      GroupReplay.Listener read =
          (time, sampled) -> {
            BitSet states = new BitSet();
            for (int state = 0; state < readings.size(); state++) {
              states.set(state, readings.get(state).value() > 0);
            }
            listener.states(time, states);
          };
      GroupReplay replay =
          new GroupReplay(scope, scope.plan(List.of(), outputs, List.of()), options, read);
      outputs.keySet().forEach(name -> readings.add(replay.monitor.output(name)));
      source.accept(replay::add);
      replay.finish();
    }
  }
}
