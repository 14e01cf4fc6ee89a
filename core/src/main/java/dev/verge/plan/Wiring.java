package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.dense.DenseForm;
import dev.verge.dense.DenseTruth;
import dev.verge.dense.Literal;
import dev.verge.dense.Stretches;
import dev.verge.environment.Filter;
import dev.verge.environment.Likelihood;
import dev.verge.environment.Product;
import dev.verge.environment.Risk;
import dev.verge.expression.Cells;
import dev.verge.expression.Routine;
import dev.verge.hybrid.Approach;
import dev.verge.hybrid.ModeReader;
import dev.verge.hybrid.Scale;
import dev.verge.logic.Claim;
import dev.verge.logic.Environment;
import dev.verge.logic.Formula;
import dev.verge.logic.Model;
import dev.verge.logic.Modes;
import dev.verge.logic.NormalForm;
import dev.verge.logic.Term;
import dev.verge.logic.Trees;
import dev.verge.machine.Chart;
import dev.verge.machine.Ensemble;
import dev.verge.machine.Host;
import dev.verge.plan.Present.StageFactory;
import dev.verge.signal.Age;
import dev.verge.signal.Computed;
import dev.verge.signal.ContextFeed;
import dev.verge.signal.Delay;
import dev.verge.signal.Duration;
import dev.verge.signal.Folding;
import dev.verge.signal.Inputs;
import dev.verge.signal.Truth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Gives a cell to each term that needs one, and a stage to fill it. A stage is added after those
 * that it reads, so their order is the order of one step.
 */
class Wiring implements Host {
  final Model model;
  final RunPlan.Simulator simulator;
  private final List<Type> types = new ArrayList<>();
  private final List<StageFactory> stages = new ArrayList<>();
  private final Map<Term, Integer> cells = new HashMap<>();
  private final Map<String, Integer> inputs = new HashMap<>();
  private final Map<String, Integer> environments = new HashMap<>();
  private final List<Plan.Lag> lags = new ArrayList<>();
  private final List<Plan.Flag> flags = new ArrayList<>();
  private final List<Ensemble> ensembles = new ArrayList<>();
  private final Map<String, Integer> modes = new HashMap<>();
  private final Map<Formula.Paired, Integer> pairs = new HashMap<>();
  private final Map<List<Formula.InMode>, Scale> scales = new HashMap<>();

  Wiring(Model model, RunPlan.Simulator simulator) {
    this.model = model;
    this.simulator = simulator;
    for (Signal signal : model.signals()) {
      inputs.put(signal.name(), allocate(List.of(signal.type())));
    }
  }

  /** Adds the stages that run whether or not anything reads them. */
  void connect() {
    for (Signal signal : model.signals()) {
      if (signal.source() instanceof Signal.Reports reports) {
        int cell = input(signal.name());
        int location = reports.at() == null ? -1 : input(reports.at());
        stages.add(
            (run, feeds, options) ->
                new ContextFeed(options.context(), reports.tag(), feeds, run, cell, location));
      }
    }
    model.modes().forEach(automaton -> modeCell(automaton.name()));
    model.environments().forEach(environment -> stateCell(environment.name()));
    if (!model.machines().isEmpty()) {
      for (Ensemble ensemble : Ensemble.of(model, this)) {
        ensembles.add(ensemble);
        stages.add((run, feeds, options) -> ensemble.start(run, feeds));
      }
    }
  }

  Catalog catalog() {
    return new Catalog(cells, environments, this);
  }

  List<Chart> charts() {
    return ensembles.stream().map(Ensemble::chart).toList();
  }

  @Override
  public List<Type> types() {
    return List.copyOf(types);
  }

  List<Plan.Lag> lags() {
    return List.copyOf(lags);
  }

  List<Plan.Flag> flags() {
    return List.copyOf(flags);
  }

  /** The stages added since the last call. */
  List<StageFactory> takeStages() {
    List<StageFactory> taken = List.copyOf(stages);
    stages.clear();
    return taken;
  }

  @Override
  public int stateCell(String name) {
    Integer known = environments.get(name);
    if (known != null) {
      return known;
    }
    Environment environment =
        model.environments().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    if (environment.states().size() > Long.SIZE) {
      throw new VergeException(
          "the environment '" + name + "' has more than " + Long.SIZE + " states");
    }
    Routine conditions = Routine.ofKeys(Filter.conditions(environment), this);
    Routine evidence =
        Routine.ofKeys(
            Filter.conditions(environment).subList(0, environment.states().size()), this);
    int cell = allocate(Filter.cells(environment));
    environments.put(name, cell);
    List<Likelihood.Factor> densities = Likelihood.factors(environment, this);
    stages.add(
        (run, feeds, options) ->
            new Filter(
                environment, conditions.on(run), evidence.dependencies(run), densities, run, cell));
    return cell;
  }

  @Override
  public int modeCell(String name) {
    return modes.computeIfAbsent(
        name,
        unused -> {
          Modes automaton = model.automaton(name);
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
          Formula.InMode mode = Scale.targets(paired.literal()).getFirst();
          Approach.Shared shared =
              new Approach.Shared(
                  scale(paired.targets()), mode, paired.literal() instanceof Formula.Not, this);
          int present = modeCell(mode.modes());
          int cell = allocate(List.of(Type.INT, Type.INT));
          stages.add((run, feeds, options) -> new Approach(shared, run, present, cell));
          return cell;
        });
  }

  /** How pairs are packed in a requirement that mentions these modes. */
  Scale scale(List<Formula.InMode> targets) {
    return scales.computeIfAbsent(targets, unused -> new Scale(targets, model::automaton));
  }

  @Override
  public int cell(Term term) {
    Integer cell = cells.get(term);
    if (cell == null) {
      cell = wire(term);
      cells.put(term, cell);
    }
    return cell;
  }

  private int wire(Term term) {
    return switch (term) {
      case Term.Read read -> input(read.signal().name());
      case Term.Belief belief ->
          stateCell(belief.environment()) + Filter.beliefCell(belief.state());
      case Term.Surprised surprised -> stateCell(surprised.environment()) + Filter.SURPRISED;
      case Term.Ago ago -> delay(ago.operand(), true, ago.nanos());
      case Term.Shift shift -> lag(shift);
      case Term.Reaches reaches -> cell(reaches.ago()) + 1;
      case Term.Age age -> age(input(age.signal().name()));
      case Term.Duration duration -> duration(duration);
      case Term.Truth truth -> truth(truth.condition());
      case Term.Violated violated -> flag(violated.requirement(), true);
      case Term.Undecided undecided -> flag(undecided.requirement(), false);
      case Term.Risk risk -> risk(risk);
      case Term.Active active -> Ensemble.export(ensembles, active);
      case Term.Variable variable -> Ensemble.export(ensembles, variable);
      case Term.Folded folded -> fold(folded);
      default -> computed(term);
    };
  }

  private int lag(Term.Shift shift) {
    int cell = delay(shift.operand(), false, -shift.samples());
    if (shift.operand() instanceof Term.Read read) {
      lags.add(new Plan.Lag(cell, input(read.signal().name()), -shift.samples()));
    }
    return cell;
  }

  private int delay(Term operand, boolean timed, long distance) {
    int source = cell(operand);
    int[] needed = inputsOf(operand);
    int[] reached = lookbacks(operand).mapToInt(ago -> cell(new Term.Reaches(ago))).toArray();
    int cell = allocate(List.of(operand.type(), Type.BOOL));
    stages.add(
        (run, feeds, options) ->
            new Delay(timed, distance, ready(run, feeds, needed, reached), run, source, cell));
    return cell;
  }

  private static Stream<Term.Ago> lookbacks(Term term) {
    return term instanceof Term.Ago ago
        ? Stream.of(ago)
        : Trees.operands(term).stream().flatMap(Wiring::lookbacks);
  }

  private static BooleanSupplier ready(Cells run, Inputs feeds, int[] needed, int... flags) {
    return () -> {
      for (int flag : flags) {
        if (!run.isTrue(flag)) {
          return false;
        }
      }
      return feeds.have(needed);
    };
  }

  private int age(int input) {
    int cell = allocate(List.of(Type.REAL));
    stages.add((run, feeds, options) -> new Age(feeds, input, run, cell));
    return cell;
  }

  private int duration(Term.Duration duration) {
    int condition = cell(new Term.Truth(duration.condition()));
    int[] needed = inputsOf(duration);
    int cell = allocate(List.of(Type.REAL));
    stages.add(
        (run, feeds, options) ->
            new Duration(duration.window(), ready(run, feeds, needed), run, condition, cell));
    return cell;
  }

  private int truth(Formula condition) {
    boolean dense = model.time() != Model.Time.SAMPLES && !Trees.isPropositional(condition);
    Formula formula = NormalForm.of(dense ? DenseForm.of(condition, model) : condition);
    List<Literal> literals = dense ? Literal.in(List.of(formula), model) : List.of();
    Slots slots = new Slots();
    slots.addLeaves(formula);
    slots.addLiterals(literals);
    Routine leaves = Routine.ofKeys(slots.formulas(), this);
    int[] needed = inputsOf(new Term.Truth(condition));
    int cell = allocate(List.of(Type.BOOL));
    stages.add(
        (run, feeds, options) ->
            dense
                ? new DenseTruth(
                    formula,
                    new Stretches(literals, slots),
                    leaves.on(run),
                    ready(run, feeds, needed),
                    run,
                    cell)
                : new Truth(
                    leaves.on(run), slots.instant(formula), ready(run, feeds, needed), run, cell));
    return cell;
  }

  private int risk(Term.Risk risk) {
    if (model.time() != Model.Time.SAMPLES) {
      throw new VergeException("'risk' counts samples ahead, and so does not work in dense time");
    }
    Claim claim =
        model.claims().stream()
            .filter(each -> each.name().equals(risk.requirement()))
            .findFirst()
            .orElseThrow();
    if (claim.chance() != null) {
      throw new VergeException("'" + claim.name() + "' has a P, and so has no risk");
    }
    Optional<Product> exact = Product.of(claim, model.environments());
    return exact.isPresent()
        ? exactRisk(claim, exact.get(), risk.steps())
        : simulatedRisk(claim, risk.steps());
  }

  private int exactRisk(Claim claim, Product product, int steps) {
    Routine leaves = Routine.ofKeys(product.leaves(), this);
    int[] needed = inputsOf(new Term.Truth(claim.formula()));
    int cell = allocate(List.of(Type.REAL));
    stages.add(
        (run, feeds, options) ->
            new Risk(product, steps, leaves.on(run), ready(run, feeds, needed), run, cell));
    return cell;
  }

  /** The risk of a requirement that has no {@link Product}. */
  private int simulatedRisk(Claim claim, int steps) {
    RunPlan runs = RunWiring.ofRisk(Plan.duty(claim, model, this), this);
    int cell = allocate(List.of(Type.REAL));
    stages.add(simulator.risk(runs, steps, cell));
    return cell;
  }

  private int fold(Term.Folded folded) {
    Formula formula = NormalForm.of(folded.condition());
    Slots slots = new Slots();
    slots.addLeaves(formula);
    Routine leaves = Routine.ofKeys(slots.formulas(), this);
    int[] needed = inputsOf(folded);
    int cell = allocate(Folding.CELLS);
    stages.add(
        (run, feeds, options) ->
            new Folding(
                folded, formula, leaves.on(run), slots, ready(run, feeds, needed), run, cell));
    return cell;
  }

  private int flag(String requirement, boolean violated) {
    int cell = allocate(List.of(Type.BOOL));
    flags.add(new Plan.Flag(requirement, violated, cell));
    return cell;
  }

  private int computed(Term term) {
    boolean arithmetic =
        term instanceof Term.Real
            || term instanceof Term.Exact
            || term instanceof Term.Text
            || !Trees.operands(term).isEmpty();
    if (!arithmetic) {
      throw new VergeException(
          term.getClass().getSimpleName().toLowerCase(Locale.ROOT) + " is not supported");
    }
    Routine routine = Routine.ofValue(term, this);
    int cell = allocate(List.of(term.type()));
    stages.add((run, feeds, options) -> new Computed(routine.on(run), cell));
    return cell;
  }

  @Override
  public int[] inputsOf(Term term) {
    Set<Integer> found = new TreeSet<>();
    Trees.visit(
        term,
        part -> {
          if (part instanceof Formula.InMode in) {
            found.add(input(model.automaton(in.modes()).input().name()));
          }
        },
        part -> {
          if (part instanceof Term.Read read) {
            found.add(input(read.signal().name()));
          } else if (part instanceof Term.Age age) {
            found.add(input(age.signal().name()));
          }
        });
    return found.stream().mapToInt(input -> input).toArray();
  }

  private int input(String name) {
    return Objects.requireNonNull(inputs.get(name), name);
  }

  @Override
  public int allocate(List<Type> more) {
    types.addAll(more);
    return types.size() - more.size();
  }
}
