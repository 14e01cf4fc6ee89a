package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.environment.EvidenceLikelihood;
import dev.verge.engine.environment.ForwardFilter;
import dev.verge.engine.hybrid.HybridDistanceStage;
import dev.verge.engine.hybrid.HybridEncoding;
import dev.verge.engine.hybrid.ModeReader;
import dev.verge.engine.objects.ObjectTable;
import dev.verge.engine.signal.ContextFeed;
import dev.verge.engine.signal.NamedValueCheck;
import dev.verge.engine.signal.Stage.StageFactory;
import dev.verge.engine.signal.TermStage;
import dev.verge.engine.statechart.Chart;
import dev.verge.engine.statechart.ChartHost;
import dev.verge.engine.statechart.CompiledChart;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.ModeAutomaton;
import dev.verge.lang.logic.NoValueRule;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Gives a cell to each term that needs one, and a stage to fill it. A stage is added after those
 * that it reads, so their order is the order of one step.
 */
class CellWiring implements ChartHost {
  final SpecModel model;
  final SimulationPlan.Simulator simulator;
  final NoValueRule noValue;
  final PlannedPredictions predictions = new PlannedPredictions();
  private final List<Type> types = new ArrayList<>();
  private final List<StageFactory> stages = new ArrayList<>();

  /** For each term, the stages that it needs, numbered from the first that was ever added. */
  private final Map<Term, BitSet> needs = new HashMap<>();

  private BitSet needed = new BitSet();
  private int taken;

  private final Map<Term, Integer> cells = new HashMap<>();
  private final Map<String, Integer> inputs = new HashMap<>();
  private final Map<String, Integer> environments = new HashMap<>();
  private final HistoryStages memories = new HistoryStages(this);
  private final List<Plan.Flag> flags = new ArrayList<>();
  private final List<CompiledChart> ensembles = new ArrayList<>();
  private final Map<String, Integer> modes = new HashMap<>();
  private final Map<Formula.Paired, Integer> pairs = new HashMap<>();
  private final Map<List<Formula.InMode>, HybridEncoding> scales = new HashMap<>();

  CellWiring(SpecModel model, SimulationPlan.Simulator simulator, NoValueRule noValue) {
    this.noValue = noValue;
    this.model = model;
    this.simulator = simulator;
    for (Signal signal : model.signals()) {
      inputs.put(signal.name(), allocate(List.of(signal.type())));
    }
  }

  /** For a quantifier's body, which has no cells of inputs. */
  CellWiring(CellWiring outer) {
    model = outer.model;
    simulator = outer.simulator;
    noValue = outer.noValue;
  }

  /** Says whether the quantifier that is being wired has a memory. */
  void noteMemory(boolean remembers) {}

  /** Adds the stages that run whether or not anything reads them. */
  void connect() {
    for (Signal signal : model.signals()) {
      if (signal.source() instanceof Signal.ObjectSet) {
        int input = input(signal.name());
        add((run, feeds, options) -> new ObjectTable(model.signals(), input, feeds, run));
      }
    }
    for (Signal signal : model.signals()) {
      if (signal.source() instanceof Signal.Reports reports) {
        int cell = input(signal.name());
        int location = reports.at() == null ? -1 : input(reports.at());
        stages.add(
            (run, feeds, options) ->
                new ContextFeed(options.context(), reports.tag(), feeds, run, cell, location));
      }
      List<String> named = model.expectations().values().get(signal.name());
      if (named != null) {
        int cell = input(signal.name());
        stages.add((run, feeds, options) -> new NamedValueCheck(signal.name(), named, run, cell));
      }
    }
    model.modes().forEach(automaton -> modeCell(automaton.name()));
    model.environments().forEach(environment -> stateCell(environment.name()));
    if (!model.machines().isEmpty()) {
      for (CompiledChart ensemble : CompiledChart.of(model, this)) {
        ensembles.add(ensemble);
        stages.add((run, feeds, options) -> ensemble.start(run, feeds));
      }
    }
  }

  CellCatalog catalog() {
    return new CellCatalog(cells, environments, this);
  }

  List<Chart> charts() {
    return ensembles.stream().map(CompiledChart::chart).toList();
  }

  @Override
  public List<Type> types() {
    return List.copyOf(types);
  }

  List<Plan.Flag> flags() {
    return List.copyOf(flags);
  }

  void add(StageFactory stage) {
    stages.add(stage);
  }

  /** Of the stages that have not been taken, those that fill some cells. */
  List<StageFactory> stagesFor(List<Term> terms) {
    BitSet all = new BitSet();
    terms.forEach(term -> all.or(Objects.requireNonNull(needs.get(term))));
    return all.stream().filter(at -> at >= taken).mapToObj(at -> stages.get(at - taken)).toList();
  }

  /** The stages added since the last call. */
  List<StageFactory> takeStages() {
    List<StageFactory> taken = List.copyOf(stages);
    this.taken += taken.size();
    stages.clear();
    return taken;
  }

  @Override
  public int stateCell(String name) {
    Integer known = environments.get(name);
    if (known != null) {
      return known;
    }
    Environment environment = model.environment(name);

    Routine conditions = Routine.ofKeys(ForwardFilter.conditions(environment), this);
    Routine evidence =
        Routine.ofKeys(
            ForwardFilter.conditions(environment).subList(0, environment.states().size()), this);
    int cell = allocate(ForwardFilter.cells(environment));
    environments.put(name, cell);
    List<EvidenceLikelihood.Factor> densities = EvidenceLikelihood.factors(environment, this);
    stages.add(
        (run, feeds, options) ->
            new ForwardFilter(
                environment,
                conditions.on(run),
                evidence.dependencies(run),
                densities,
                feeds,
                run,
                cell));
    return cell;
  }

  @Override
  public int modeCell(String name) {
    return modes.computeIfAbsent(
        name,
        unused -> {
          ModeAutomaton automaton = model.automaton(name);
          ModeReader.Names names = new ModeReader.Names(automaton);
          int input = input(automaton.input().name());
          int cell = allocate(List.of(Type.INT));
          stages.add((run, feeds, options) -> new ModeReader(names, run, input, cell));
          return cell;
        });
  }

  @Override
  public int pairCell(Formula.Paired paired) {
    return pairs.computeIfAbsent(
        paired,
        unused -> {
          Formula.InMode mode = HybridEncoding.targets(paired.literal()).getFirst();
          HybridDistanceStage.Shared shared =
              new HybridDistanceStage.Shared(
                  scale(paired.targets()), mode, paired.literal() instanceof Formula.Not, this);
          int present = modeCell(mode.modes());
          int cell = allocate(List.of(Type.INT, Type.INT));
          stages.add((run, feeds, options) -> new HybridDistanceStage(shared, run, present, cell));
          return cell;
        });
  }

  /** How pairs are packed in a requirement that mentions these modes. */
  HybridEncoding scale(List<Formula.InMode> targets) {
    return scales.computeIfAbsent(targets, unused -> new HybridEncoding(targets, model::automaton));
  }

  @Override
  public int cell(Term term) {
    Integer cell = cells.get(term);
    if (cell == null) {
      BitSet outer = needed;
      needed = new BitSet();
      int first = taken + stages.size();
      cell = wire(term);
      cells.put(term, cell);
      needed.set(first, taken + stages.size());
      needs.put(term, needed);
      needed = outer;
    }
    needed.or(Objects.requireNonNull(needs.get(term)));
    return cell;
  }

  private int wire(Term term) {
    return switch (term) {
      case Term.Read(Signal it) when !isInput(it) -> allocate(List.of(it.type()));
      case Term.Read read -> input(read.signal().name());
      case Term.Belief belief ->
          stateCell(belief.environment()) + ForwardFilter.beliefCell(belief.state());
      case Term.Surprised surprised -> stateCell(surprised.environment()) + ForwardFilter.SURPRISED;
      case Term.Ago ago -> memories.delay(ago.operand(), true, ago.nanos());
      case Term.Shift shift -> memories.lag(shift);
      case Term.Reaches reaches -> cell(reaches.ago()) + 1;
      case Term.Age age -> memories.age(input(age.signal().name()));
      case Term.Duration duration -> memories.duration(duration);
      case Term.Aggregate it -> memories.aggregate(it);
      case Term.Latest it -> memories.latest(it);
      case Term.Slope it -> memories.slope(it);
      case Term.UpdateTime it -> memories.updateTime(it);
      case Term.HasValue it -> cell(it.term()) + 1;
      case Term.Rate it -> computed(it);
      case Term.Choice it -> computed(it);
      case Term.Truth truth -> memories.truth(truth.condition());
      case Term.Violated violated -> flag(violated.requirement(), true);
      case Term.Undecided undecided -> flag(undecided.requirement(), false);
      case Term.Risk risk -> new RiskStages(this).risk(risk);
      case Term.Prediction it -> new RiskStages(this).prediction(it);
      case Term.Search it -> new SearchWiring(this, it).wire();
      case Term.Draw it -> throw new IllegalArgumentException("outside a prediction: " + it);
      case Term.Active active -> CompiledChart.export(ensembles, active);
      case Term.Variable variable -> CompiledChart.export(ensembles, variable);
      case Term.Folded folded -> memories.fold(folded);
      case Term.Binder it -> new QuantifierWiring(this).binder(it);
      case Term.Past it -> new QuantifierWiring(this).past(it);
      case Term.Lifted it -> lifted(it);
      case Term.Real it -> computed(it);
      case Term.Exact it -> computed(it);
      case Term.Text it -> computed(it);
      case Term.Widen it -> computed(it);
      case Term.Apply it -> computed(it);
      case Term.Call it -> computed(it);
      case Term.Table it -> computed(it);
      case Term.Parameter it -> computed(it);
      case Term.Raised it -> throw new IllegalArgumentException("outside a machine: " + it);
    };
  }

  private int flag(String requirement, boolean violated) {
    int cell = allocate(List.of(Type.BOOL));
    flags.add(new Plan.Flag(requirement, violated, cell));
    return cell;
  }

  private int lifted(Term.Lifted literal) {
    int cell = allocate(List.of(Type.REAL));
    stages.add(new LiftedValues.Unfilled(literal.index(), cell));
    return cell;
  }

  private int computed(Term term) {
    Routine routine = Routine.ofValue(term, this);
    int cell = allocate(List.of(term.type()));
    stages.add((run, feeds, options) -> new TermStage(routine.on(run), cell));
    return cell;
  }

  @Override
  public int[] inputsOf(Term term) {
    Set<Integer> found = new TreeSet<>();
    for (Object part : Trees.find(term, Object.class)) {
      switch (part) {
        case Formula.InMode in -> found.add(input(model.automaton(in.modes()).input().name()));
        case Term.Read read when isInput(read.signal()) -> found.add(input(read.signal().name()));
        case Term.Age age -> found.add(input(age.signal().name()));
        default -> {}
      }
    }
    return found.stream().mapToInt(input -> input).toArray();
  }

  /** The inputs at whose first values a statistic's window starts again. */
  int[] awaitedBy(Term term) {
    return term instanceof Term.Aggregate it
        ? it.awaited().stream()
            .flatMapToInt(input -> IntStream.of(inputsOf(new Term.Read(input))))
            .toArray()
        : new int[0];
  }

  /** False for a name that only a search gives values to. */
  boolean isInput(Signal signal) {
    return inputs.containsKey(signal.name());
  }

  int input(String name) {
    return Objects.requireNonNull(inputs.get(name), name);
  }

  @Override
  public int allocate(List<Type> more) {
    types.addAll(more);
    return types.size() - more.size();
  }
}
