package dev.verge.analysis.inspect;

import dev.verge.Options;
import dev.verge.Result;
import dev.verge.analysis.explain.Explainer;
import dev.verge.engine.automata.AutomatonGraph;
import dev.verge.engine.automata.TranslationStage;
import dev.verge.engine.clock.InputGroup;
import dev.verge.groups.GroupPlan;
import dev.verge.groups.SampleGroups;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.BindingPrefix;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.plan.Plan;
import dev.verge.plan.RunErrors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Looks inside the runs of one specification. It is for one thread. */
public final class Inspector {
  private final SpecModel model;
  private final Plan plan;
  private final List<GroupScope> scopes;

  public Inspector(Plan plan, SampleGroups groups, Function<SpecModel, Plan> planner) {
    this.plan = plan;
    model = plan.model();
    FormulaPrinter printer = FormulaPrinter.brief(model);
    scopes =
        GroupPlan.of(groups).stream()
            .map(it -> new GroupScope(it, printer, planner, it.plan().model().signals()))
            .toList();
  }

  /** The groups for which a recording's rows must be sorted out, before they are handed over. */
  public List<InputGroup> inputGroups() {
    return scopes.stream().map(it -> it.group().inputs()).toList();
  }

  /** Whether the clock may add samples to a recording's rows. */
  public boolean hasClockSamples() {
    return scopes.stream().anyMatch(it -> !it.group().plan().sampleRule().silence().isEmpty());
  }

  /** Follows the parts of a formula. Under a {@code P}, they read the log as it was recorded. */
  public CauseQuery inquiry(String requirement, Options options) {
    return new CauseQuery(
        scope(requirement), claim(requirement).formula(), options, UnaryOperator.identity());
  }

  /** Whether time is dense, and each value lasts until the next sample. */
  public boolean holdsValues() {
    return model.time() == SpecModel.Time.DENSE_HOLD;
  }

  /** Whether a requirement is checked for each object, or each frozen value, apart. */
  public boolean isBound(String requirement) {
    return BindingPrefix.of(claim(requirement).formula()).isPresent();
  }

  /** Whether its formula has a value without those, so that it can be inquired into as a whole. */
  public boolean isWhole(String requirement) {
    return !isBound(requirement)
        || !Binders.looksAhead(BindingPrefix.of(claim(requirement).formula()).orElseThrow().body());
  }

  /**
   * What episodes must have in common to share an {@link #inquiry(String, Result.Episode,
   * Options)}.
   */
  public Function<Result.Episode, Object> binding(String requirement) {
    boolean freezes =
        BindingPrefix.of(claim(requirement).formula())
            .filter(it -> !it.frozen().isEmpty())
            .isPresent();
    return episode -> freezes ? episode : episode.objects();
  }

  /** Follows the parts of a body that {@link #isBound}, for the objects of one of its episodes. */
  public CauseQuery inquiry(String requirement, Result.Episode episode, Options options) {
    GroupScope scope = scope(requirement);
    BoundEpisode bound =
        new BoundEpisode(
            BindingPrefix.of(claim(requirement).formula()).orElseThrow(),
            episode,
            scope.model().signals());
    return new CauseQuery(scope.withInputs(bound.inputs), bound.formula, options, bound::complete);
  }

  /** The objects of a formula's scene. */
  public DrawnObjects objects(String requirement) {
    return DrawnObjects.of(model, claim(requirement).formula());
  }

  /** Follows a live monitor. Without {@code chances}, it leaves out requirements with {@code P}. */
  public LogReplay replay(Options options, boolean chances, LogReplay.Listener listener) {
    return new LogReplay(scopes, options, chances, listener);
  }

  /** The names of the environments, automata of modes and machines. */
  public List<String> structures() {
    return DeclaredDiagrams.names(model);
  }

  /** The diagram of one of the {@link #structures}. */
  public AutomatonDiagram structure(String name) {
    RunErrors.find("automaton", name, structures());
    GroupScope scope =
        model.machines().stream().anyMatch(it -> it.name().equals(name))
            ? scope(name)
            : scopes.stream()
                .filter(it -> DeclaredDiagrams.names(it.model()).contains(name))
                .findFirst()
                .orElseThrow();
    return DeclaredDiagrams.diagram(scope, DeclaredDiagrams.names(scope.model()).indexOf(name));
  }

  /** The diagram of one stage of a requirement's translation; see {@link Explainer#stage}. */
  public AutomatonDiagram stage(String requirement, TranslationStage stage) {
    FormulaPrinter exact = new FormulaPrinter(model);
    FormulaPrinter brief = scope(requirement).printer();
    Map<String, Formula> atoms = new HashMap<>();
    Function<Formula, String> words =
        formula -> {
          String text = brief.print(formula);
          // Two formulas must not share a text, by which each is found again.
          text = atoms.getOrDefault(text, formula).equals(formula) ? text : exact.print(formula);
          atoms.put(text, formula);
          return text;
        };
    AutomatonGraph graph = new Explainer(plan).stage(requirement, stage, false, brief, words);
    List<Formula> read = graph.atoms().stream().map(atoms::get).toList();
    return StageDiagram.of(
        graph, new ProbeColumns(scope(requirement), claim(requirement).formula()), read);
  }

  private GroupScope scope(String requirement) {
    RunErrors.find("requirement", requirement, model.reported());
    return scopes.stream()
        .filter(it -> it.group().requirements().contains(requirement))
        .findFirst()
        .orElseThrow();
  }

  private RequirementDef claim(String name) {
    List<String> names = model.claims().stream().map(RequirementDef::name).toList();
    return model.claims().get(RunErrors.find("requirement", name, names));
  }
}
