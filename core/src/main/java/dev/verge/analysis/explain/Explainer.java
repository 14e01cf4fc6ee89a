package dev.verge.analysis.explain;

import dev.verge.Verdict;
import dev.verge.VergeException;
import dev.verge.engine.automata.AutomatonGraph;
import dev.verge.engine.automata.AutomatonMonitor;
import dev.verge.engine.automata.LtlProblem;
import dev.verge.engine.automata.StageGraphs;
import dev.verge.engine.automata.TranslationStage;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import dev.verge.plan.AutomataPlan;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.Horizon;
import dev.verge.plan.Plan;
import dev.verge.plan.RequirementNotes;
import dev.verge.plan.RunErrors;
import dev.verge.plan.Strategy;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyses the requirements of one specification, with Z3 where that is needed. */
public final class Explainer {
  private static final String UNDER_CHANCE =
      "the other rows are about the formula under %s, in one possible run";

  private final Plan plan;
  private final FormulaPrinter printer;

  public Explainer(Plan plan) {
    this.plan = plan;
    printer = new FormulaPrinter(plan.model());
  }

  public Explanation explain(String requirement) {
    return machine(requirement)
        .map(Explainer::explain)
        .orElseGet(() -> explain(compiled(requirement)));
  }

  private static Explanation explain(MachineDef machine) {
    boolean violable = machine.states().stream().anyMatch(MachineDef.State::error);
    return new Explanation(
        machine.name(),
        machine.text(),
        false,
        null,
        true,
        violable,
        false,
        violable,
        new Horizon(Window.INFINITE, 0),
        MemoryBound.of(machine.terms()),
        AutomataPlan.Method.MACHINE,
        machine.states().size(),
        null,
        List.of());
  }

  private Explanation explain(CompiledRequirement compiled) {
    RequirementDef claim = compiled.claim();
    AutomataPlan automataPlan = compiled.automataPlan();
    boolean satisfiable = RequirementNotes.mayBe(true, automataPlan, true);
    boolean violable = RequirementNotes.mayBe(false, automataPlan, true);
    return new Explanation(
        claim.name(),
        chance(claim.name()).map(bound -> bound + " ").orElse("") + bracketed(claim),
        claim.finite(),
        claim.assuming(),
        satisfiable,
        violable,
        satisfiable && automataPlan.mayBecome(Verdict.SATISFIED),
        violable && automataPlan.mayBecome(Verdict.VIOLATED),
        compiled.horizon(),
        MemoryBound.of(compiled.formula()),
        compiled.strategy() instanceof Strategy.ByBindings
            ? AutomataPlan.Method.BINDINGS
            : automataPlan.method(),
        automataPlan.keenest().map(AutomatonMonitor::states).orElse(0),
        lookahead(compiled),
        Stream.of(
                chance(claim.name()).map(UNDER_CHANCE::formatted).stream(),
                plan.remarks().all(compiled).stream(),
                new PredictionNotes(plan, printer).of(claim.name()))
            .flatMap(notes -> notes)
            .toList());
  }

  private Explanation.@Nullable Lookahead lookahead(CompiledRequirement compiled) {
    Formula formula = compiled.automataPlan().goal().formula();
    Set<Formula> own = Set.copyOf(Trees.find(formula, Formula.class));
    if (Trees.find(formula, Term.Shift.class).isEmpty()) {
      return null;
    }
    Optional<AutomatonMonitor> decider = compiled.automataPlan().plain();
    return new Explanation.Lookahead(
        printer.print(formula),
        decider.filter(each -> each.isSolved() && each.isWhole()).isPresent(),
        decider.stream()
            .flatMap(each -> each.atoms().stream())
            .filter(atom -> !own.contains(atom))
            .map(printer::print)
            .toList());
  }

  /** Why a requirement has no such stage; empty if it has. */
  public Optional<String> lacks(String requirement, TranslationStage stage) {
    if (isMachine(requirement)) {
      return stage == TranslationStage.MONITOR
          ? Optional.empty()
          : Optional.of("'" + requirement + "' is a machine, whose only stage is monitor");
    }
    LtlProblem goal = compiled(requirement).automataPlan().goal();
    String cause;
    if (compiled(requirement).automataPlan().method() == AutomataPlan.Method.DENSE) {
      cause = "the instants between samples matter to it";
    } else if (!AutomatonMonitor.applies(goal.formula())) {
      cause = "it has a window on a future operator, or a future operator inside a past one";
    } else if (StageGraphs.has(goal, stage)) {
      return Optional.empty();
    } else {
      cause =
          stage == TranslationStage.PRODUCT
              ? "it is not 'assuming' an environment"
              : "it is finite; try nfa";
    }
    return Optional.of(
        "the requirement '" + requirement + "' has no " + stage.label() + " stage: " + cause);
  }

  /**
   * One stage of the translation of a requirement, or of its negation.
   *
   * @throws VergeException if the requirement {@link #lacks} it, or it is too large
   */
  public AutomatonGraph stage(String requirement, TranslationStage stage, boolean negated) {
    return stage(requirement, stage, negated, printer, printer::print);
  }

  /**
   * The same, in the words of another printer, and with your own for the atoms of a formula's
   * automaton.
   */
  public AutomatonGraph stage(
      String requirement,
      TranslationStage stage,
      boolean negated,
      FormulaPrinter words,
      Function<Formula, String> atoms) {
    Optional<String> lack = lacks(requirement, stage);
    if (lack.isPresent()) {
      throw new VergeException(lack.get());
    }
    Optional<MachineDef> machine = machine(requirement);
    if (machine.isPresent() && negated) {
      throw new VergeException("'" + requirement + "' is a machine, and has no negation");
    } else if (machine.isPresent()) {
      return ChartGraph.of(machine.get(), words);
    }
    LtlProblem goal = compiled(requirement).automataPlan().goal();
    LtlProblem shown = negated ? goal.with(NormalForm.of(new Formula.Not(goal.formula()))) : goal;
    return StageGraphs.draw(shown, stage, atoms)
        .orElseThrow(
            () ->
                new VergeException(
                    "the "
                        + stage.label()
                        + " stage of the requirement '"
                        + requirement
                        + "' is too large to build"));
  }

  /** The bound around a formula, such as {@code P>=0.99}, if it has one. */
  public Optional<String> chance(String requirement) {
    return Optional.ofNullable(compiled(requirement).claim().chance())
        .map(
            it ->
                "P"
                    + it.relation().symbol()
                    + BigDecimal.valueOf(it.threshold()).stripTrailingZeros().toPlainString());
  }

  /** A {@code P} needs brackets even around a bare name. */
  private String bracketed(RequirementDef claim) {
    String text = printer.print(claim.formula());
    return claim.chance() == null || text.startsWith("(") ? text : "(" + text + ")";
  }

  public boolean isMachine(String requirement) {
    return machine(requirement).isPresent();
  }

  private Optional<MachineDef> machine(String name) {
    RunErrors.find("requirement", name, plan.model().reported());
    return plan.model().machines().stream().filter(it -> it.name().equals(name)).findFirst();
  }

  private CompiledRequirement compiled(String requirement) {
    List<String> names = plan.model().claims().stream().map(RequirementDef::name).toList();
    return plan.compiledRequirements().get(RunErrors.find("requirement", requirement, names));
  }
}
