package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.hybrid.HybridEncoding;
import dev.verge.engine.result.ValuesByName;
import dev.verge.engine.signal.Stage.StageFactory;
import dev.verge.engine.statechart.Chart;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.BindingPrefix;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.logic.ModelSlice;
import dev.verge.lang.logic.NoValueRule;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SampleRule;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled specification. One step takes the inputs, runs the {@code stages}, computes the {@code
 * leaves}, and judges the {@code compiledRequirements}; a monitor then sets the {@code flags}, runs
 * the {@code reactions} and fires the {@code rules}.
 *
 * @param cells the type of each cell; the first are the inputs, in the model's order
 * @param judgedCells how many of the cells have their values before the duties are judged
 * @param leaves the keys that monitors need, by slot; the slots after them are for checks only
 * @param charts the machines, which run among the stages
 * @param chances the requirements with {@code P}, by name
 * @param ruleStages those of the reactions that the rules need; the rest serve only outputs
 * @param outputs each output's cell
 * @param reported the requirements and machines, in the order of a report
 */
public record Plan(
    SpecModel model,
    List<Type> cells,
    List<StageFactory> stages,
    int judgedCells,
    LeafSlots slots,
    Routine leaves,
    Routine allLeaves,
    List<CompiledRequirement> compiledRequirements,
    Map<String, SimulationPlan> chances,
    RequirementNotes remarks,
    List<Chart> charts,
    List<Flag> flags,
    List<StageFactory> reactions,
    List<StageFactory> ruleStages,
    Map<String, Integer> outputs,
    List<Rule> rules,
    CellCatalog catalog,
    SampleRule sampleRule,
    FaultFinder faults,
    ValuesByName.Names reported) {

  /** The cell of {@code violated(requirement)}, or else of {@code unknown(requirement)}. */
  public record Flag(String requirement, boolean violated, int cell) {}

  /** An {@code on} rule, as the cells of its condition and its arguments. */
  public record Rule(String action, int condition, List<Integer> arguments) {}

  public static Plan of(SpecModel model, SimulationPlan.Simulator simulator) {

    return of(model, simulator, NoValueRule.PRESENT);
  }

  public static Plan of(SpecModel model, SimulationPlan.Simulator simulator, NoValueRule noValue) {
    return of(new CellWiring(model, simulator, noValue), null, null);
  }

  /** The plan of a slice of this specification, whose samples follow that rule. */
  public Plan part(SpecModel slice, SampleRule rule) {
    return of(new CellWiring(slice, catalog.simulator(), NoValueRule.PRESENT), rule, this);
  }

  /** This plan, run on the samples of one of its parts. */
  public Plan onSamplesOf(Plan group) {
    return copy(
        UnaryOperator.identity(), remarks, group.sampleRule, faults.forSamplesOf(group.faults));
  }

  /** This plan, for a run in which its lifted literals have those values. */
  public Plan with(LiftedValues lifted) {
    return copy(lifted::fill, remarks.takenFrom(lifted.literal()), sampleRule, faults);
  }

  private Plan copy(
      UnaryOperator<List<StageFactory>> change,
      RequirementNotes remarks,
      SampleRule sampleRule,
      FaultFinder faults) {
    return new Plan(
        model,
        cells,
        change.apply(stages),
        judgedCells,
        slots,
        leaves,
        allLeaves,
        compiledRequirements,
        chances,
        remarks,
        charts,
        flags,
        change.apply(reactions),
        change.apply(ruleStages),
        outputs,
        rules,
        catalog,
        sampleRule,
        faults,
        reported);
  }

  private static Plan of(CellWiring wiring, @Nullable SampleRule given, @Nullable Plan whole) {
    SpecModel model = wiring.model;
    wiring.connect();
    LeafSlots slots = new LeafSlots();
    List<CompiledRequirement> compiledRequirements =
        model.claims().stream()
            .map(
                claim ->
                    compiled(
                        claim, wiring, whole == null ? null : whole.remarks.automataPlan(claim)))
            .toList();
    Map<String, SimulationPlan> chances = new HashMap<>();
    for (CompiledRequirement compiled : compiledRequirements) {
      if (compiled.strategy() instanceof Strategy.ByBindings) {
        continue;
      } else if (compiled.strategy() instanceof Strategy.ByProbability) {
        chances.put(compiled.claim().name(), SimulationWiring.ofChance(compiled, wiring));
      }
      slots.addLeaves(compiled.formula());
      if (compiled.strategy() instanceof Strategy.ByAutomata) {
        compiled.automataPlan().atoms().forEach(slots::addLeaves);
      }
      slots.addLiterals(compiled.literals());
      compiled.vacuity().ifPresent(vacuity -> slots.addLeaves(vacuity.body()));
    }
    for (CompiledRequirement compiled : compiledRequirements) {
      if (compiled.threeValued() instanceof Strategy.AtEachSample) {
        compiled.marginBody().ifPresent(slots::addLeaves);
      }
    }
    Routine leaves = Routine.ofKeys(slots.formulas(), wiring);
    for (CompiledRequirement compiled : compiledRequirements) {
      compiled.conclusion().ifPresent(slots::addLeaves);
      compiled.margin().filter(unused -> !compiled.isDense()).ifPresent(slots::addLeaves);
    }
    Routine allLeaves = Routine.ofKeys(slots.formulas(), wiring);
    int judgedCells = wiring.types().size();
    List<StageFactory> stages = wiring.takeStages();

    Map<String, Integer> outputs = new LinkedHashMap<>();
    model.outputs().forEach((name, term) -> outputs.put(name, wiring.cell(term)));
    List<Rule> rules = model.rules().stream().map(rule -> rule(rule, wiring)).toList();
    List<StageFactory> ruleStages =
        wiring.stagesFor(model.rules().stream().flatMap(rule -> terms(rule).stream()).toList());
    ModelSlice.Index index = new ModelSlice.Index(model);
    ModelSlice all = index.whole();
    SampleRule sampleRule = given == null ? all.sampleRule() : given;
    return new Plan(
        model,
        wiring.types(),
        stages,
        judgedCells,
        slots,
        leaves,
        allLeaves,
        compiledRequirements,
        chances,
        new RequirementNotes(
            compiledRequirements,
            whole == null ? compiledRequirements : whole.compiledRequirements),
        wiring.charts(),
        wiring.flags(),
        wiring.takeStages(),
        ruleStages,
        outputs,
        rules,
        wiring.catalog(),
        sampleRule,
        new FaultFinder(model, compiledRequirements, sampleRule, index, all, all.countsSamples()),
        new ValuesByName.Names(model.reported()));
  }

  /** Whether it reads a set of objects, or freezes a value. */
  public boolean binds() {
    return model.signals().stream().anyMatch(it -> it.source() instanceof Signal.ObjectSet)
        || compiledRequirements.stream()
            .anyMatch(it -> it.strategy() instanceof Strategy.ByBindings);
  }

  private static Rule rule(SpecModel.Rule rule, CellWiring wiring) {
    List<Integer> cells = terms(rule).stream().map(wiring::cell).toList();
    return new Rule(rule.action(), cells.getFirst(), cells.subList(1, cells.size()));
  }

  /** A rule's condition as a flag, and then its arguments. */
  public static List<Term> terms(SpecModel.Rule rule) {
    Term condition =
        rule.condition() instanceof Formula.Holds holds
            ? holds.flag()
            : new Term.Truth(rule.condition());
    return Stream.concat(Stream.of(condition), rule.arguments().stream()).toList();
  }

  /** Takes over the automata that another plan has made for the claim, if given them. */
  static CompiledRequirement compiled(
      RequirementDef claim, CellWiring wiring, @Nullable AutomataPlan known) {
    SpecModel model = wiring.model;
    int[] inputs = wiring.inputsOf(new Term.Truth(claim.formula()));
    List<CompiledRequirement.Witness> witnesses = new ArrayList<>();
    for (int input : inputs) {
      if (BindingPlan.isShown(model.signals().get(input))) {
        witnesses.add(
            new CompiledRequirement.Witness(model.signals().get(input).name(), input, List.of()));
      }
    }
    for (Environment environment : Environment.mentioned(claim.formula(), model.environments())) {
      List<String> states = environment.states().stream().map(Environment.State::name).toList();
      witnesses.add(
          new CompiledRequirement.Witness(
              environment.name(), wiring.stateCell(environment.name()), states));
    }
    Set<Term> parts = new LinkedHashSet<>(Trees.find(claim.formula(), Term.class));
    parts.removeIf(part -> !(part instanceof Term.OfMachine));
    for (Term part : parts) {
      witnesses.add(
          new CompiledRequirement.Witness(
              new FormulaPrinter(model).print(part), wiring.cell(part), List.of()));
    }
    Strategy.ByBindings bindings =
        BindingPrefix.of(claim.formula())
            .map(
                it ->
                    new Strategy.ByBindings(
                        new BindingPlan(it, wiring, false), new BindingPlan(it, wiring, true)))
            .orElse(null);
    HybridEncoding scale = bindings == null ? scale(claim, wiring) : null;
    return new CompiledRequirement(
        claim, model, wiring.noValue, scale, inputs, witnesses, known, bindings);
  }

  /** Null unless the requirement is valued in pairs. */
  private static @Nullable HybridEncoding scale(RequirementDef claim, CellWiring wiring) {
    List<Formula.InMode> modes =
        claim.chance() == null ? HybridEncoding.targets(claim.formula()) : List.of();

    return modes.isEmpty() ? null : wiring.scale(modes);
  }
}
