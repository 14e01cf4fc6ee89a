package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.signal.UserOperatorStage;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NoiseModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Wires a {@link SimulationPlan}: a term that is the same in all runs is copied, not computed
 * again.
 */
final class SimulationWiring extends CellWiring {
  private final CellWiring shared;
  private final Predicate<Term> varies;
  private final Map<Integer, Integer> copies = new LinkedHashMap<>();
  private final Map<Term, Integer> known = new LinkedHashMap<>();
  private final List<SimulationPlan.Step> steps = new ArrayList<>();
  private final Map<String, SimulationPlan.Drawn> environments = new LinkedHashMap<>();

  /** Besides an environment's parameters, the terms that pass the test differ between runs. */
  private SimulationWiring(CellWiring shared, Predicate<Term> varies) {
    super(shared.model, shared.simulator, shared.noValue);
    this.shared = shared;
    this.varies = varies;
  }

  /** For {@code P}: runs differ in their noise, and in the paths of environments. */
  static SimulationPlan ofChance(CompiledRequirement compiled, CellWiring shared) {
    List<NoiseModel> noises = shared.model.noises();
    Set<Signal> noisy = noises.stream().map(NoiseModel::signal).collect(Collectors.toSet());
    return new SimulationWiring(
            shared, term -> term instanceof Term.Read read && noisy.contains(read.signal()))
        .plan(compiled, noises);
  }

  /**
   * For a prediction: runs go on into the future, so each needs every memory for itself. If it is
   * {@code timed}, that includes those that read no input, such as {@code duration(true)}.
   */
  static SimulationWiring ofFuture(CellWiring shared, boolean timed) {
    return new SimulationWiring(
        shared, term -> term instanceof Term.Read || (timed && dependsOnTime(term)));
  }

  private static boolean dependsOnTime(Term term) {
    return Trees.remembers(term)
        || (term instanceof Term.Truth truth && !Trees.isPropositional(truth.condition()));
  }

  /** The terms that have a cell so far, in the order in which they got it. */
  List<Term> terms() {
    return List.copyOf(known.keySet());
  }

  /** Whether a run has a stage of its own so far. */
  boolean remembers() {
    return !steps.isEmpty();
  }

  private SimulationPlan plan(CompiledRequirement compiled, List<NoiseModel> noises) {
    LeafSlots slots = new LeafSlots();
    slots.addLeaves(compiled.formula());
    return plan(compiled, slots, Routine.ofKeys(slots.formulas(), this), noises);
  }

  SimulationPlan plan(
      CompiledRequirement compiled, LeafSlots slots, Routine leaves, List<NoiseModel> noises) {
    return new SimulationPlan(
        compiled,
        types(),
        this,
        copies.entrySet().stream()
            .map(it -> new SimulationPlan.Copy(it.getKey(), it.getValue()))
            .toList(),
        List.copyOf(steps),
        slots,
        leaves,
        noises.stream().filter(noise -> known.containsKey(new Term.Read(noise.signal()))).toList(),
        List.copyOf(environments.values()),
        new ConcurrentHashMap<>());
  }

  @Override
  public int cell(Term term) {
    Integer cell = known.get(term);
    if (cell == null) {
      boolean copied =
          term instanceof Term.Read || term instanceof Term.UpdateTime || !differs(term);
      cell =
          term instanceof Term.Draw
              ? allocate(List.of(Type.REAL))
              : copied ? copy(term) : compute(term);
      known.put(term, cell);
    }
    return cell;
  }

  private boolean differs(Term term) {
    return Trees.contains(
        term, Formula.InState.class::isInstance, varies.or(Term.Parameter.class::isInstance));
  }

  private int copy(Term term) {
    int from = shared.cell(term);
    if (term instanceof Term.Read read && isInput(read.signal())) {
      copies.put(from, from);
      return from;
    }
    return copy(from, term instanceof Term.Folded ? UserOperatorStage.CELLS.size() : 1);
  }

  /** Copies so many cells, which stay next to each other. Returns the first. */
  private int copy(int from, int count) {
    List<Type> types = shared.types();
    for (int cell = from; cell < from + count; cell++) {
      copies.computeIfAbsent(cell, it -> allocate(List.of(types.get(it))));
    }
    return Objects.requireNonNull(copies.get(from));
  }

  private int compute(Term term) {
    int cell = super.cell(term);
    List<Integer> inputs = IntStream.of(inputsOf(term)).boxed().toList();
    takeStages().forEach(stage -> steps.add(new SimulationPlan.Step(term, stage, inputs)));
    return cell;
  }

  @Override
  public int modeCell(String modes) {
    return copy(shared.modeCell(modes), 1);
  }

  @Override
  public int pairCell(Formula.Paired literal) {
    return copy(shared.pairCell(literal), 2);
  }

  @Override
  public int stateCell(String name) {
    int cell = copy(shared.stateCell(name), 2);
    environments.put(name, new SimulationPlan.Drawn(model.environment(name), cell));
    return cell;
  }
}
