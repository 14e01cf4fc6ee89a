package dev.verge.engine.statechart;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.statechart.Chart.Clock;
import dev.verge.engine.statechart.Chart.Event;
import dev.verge.engine.statechart.Chart.Imports;
import dev.verge.engine.term.CellLayout;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Gives cells to a chart's states, variables and events, and compiles what reads them. */
final class ChartOperands implements CellLayout {
  private final List<Signal> signals;
  private final ChartHost host;
  private final Map<Term, Integer> own = new HashMap<>();
  private final Map<String, Integer> eventIndexes = new HashMap<>();
  private final List<Event> events = new ArrayList<>();
  private final Map<Term, Integer> routineIndexes = new HashMap<>();
  private final List<Routine> routines = new ArrayList<>();

  /** The cell of each input's age, if that is read. */
  private final Map<Integer, Integer> ages = new HashMap<>();

  ChartOperands(List<MachineDef> machines, List<Signal> signals, ChartHost host) {
    this.signals = signals;
    this.host = host;
    for (MachineDef machine : machines) {
      for (int state = 0; state < machine.states().size(); state++) {
        adopt(new Term.Active(machine.name(), state));
      }
      for (int index = 0; index < machine.variables().size(); index++) {
        adopt(variable(machine, index));
      }
      for (String event : machine.raised()) {
        if (eventIndexes.putIfAbsent(event, events.size()) == null) {
          events.add(new Event(event, adopt(new Term.Raised(event))));
        }
      }
    }
  }

  static Term variable(MachineDef machine, int index) {
    return new Term.Variable(machine.name(), index, machine.variables().get(index).type());
  }

  private int adopt(Term term) {
    int cell = host.allocate(List.of(term.type()));
    own.put(term, cell);
    return cell;
  }

  /** The cell of a term if the chart owns it; else {@link Chart#NONE}. */
  int own(Term term) {
    return own.getOrDefault(term, Chart.NONE);
  }

  @Override
  public int cell(Term term) {
    int cell = own.containsKey(term) ? own(term) : host.cell(term);
    if (term instanceof Term.Age age) {
      ages.put(host.cell(new Term.Read(age.signal())), cell);
    }
    return cell;
  }

  @Override
  public int stateCell(String environment) {
    return host.stateCell(environment);
  }

  @Override
  public int modeCell(String modes) {
    return host.modeCell(modes);
  }

  @Override
  public int pairCell(Formula.Paired literal) {
    return host.pairCell(literal);
  }

  int event(String name) {
    return Objects.requireNonNull(eventIndexes.get(name), name);
  }

  /** The raised events that a term mentions, in rising order. */
  int[] eventsOf(Term term) {
    return Trees.find(term, Term.Raised.class).stream()
        .mapToInt(it -> event(it.event()))
        .distinct()
        .sorted()
        .toArray();
  }

  int[] inputsOf(Term term) {
    return host.inputsOf(term);
  }

  /** The index of the routine that gives a term's value or, for a Boolean, its robustness. */
  int routine(Term term) {
    if (routineIndexes.putIfAbsent(term, routines.size()) == null) {
      routines.add(
          term.type() == Type.BOOL
              ? Routine.ofKeys(List.of(NormalForm.of(formula(term))), this)
              : Routine.ofValue(term, this));
    }
    return Objects.requireNonNull(routineIndexes.get(term));
  }

  private static Formula formula(Term flag) {
    return flag instanceof Term.Truth truth ? truth.condition() : new Formula.Holds(flag);
  }

  List<Event> events() {
    return List.copyOf(events);
  }

  List<Routine> routines() {
    return List.copyOf(routines);
  }

  /** What the routines so far read from outside. */
  Imports imports() {
    Set<Integer> cells = new TreeSet<>();
    for (Routine routine : routines) {
      for (int cell : routine.program().loads().toArray()) {
        cells.add(cell);
        if (routine.supposes(cell)) {
          cells.add(cell + 1);
        }
      }
    }
    own.values().forEach(cells::remove);
    IntStream.Builder pulses = IntStream.builder();
    List<Clock> clocks = new ArrayList<>();
    for (int input = 0; input < signals.size(); input++) {
      Signal signal = signals.get(input);
      boolean held = signal.type() != Type.EVENT;
      boolean fades = held && cells.contains(input) && signal.source() instanceof Signal.Column;
      long expires = fades ? signal.expires().orElse(Signal.NEVER) : Signal.NEVER;
      if (expires != Signal.NEVER || ages.containsKey(input)) {
        clocks.add(new Clock(input, expires, ages.getOrDefault(input, Chart.NONE)));
      }
      if (!held && cells.contains(input)) {
        pulses.add(input);
      }
    }
    return new Imports(
        cells.stream().mapToInt(cell -> cell).toArray(),
        pulses.build().toArray(),
        List.copyOf(clocks));
  }
}
