package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.environment.ProductChain;
import dev.verge.engine.environment.StepTransitions;
import dev.verge.engine.term.LockstepRoutine;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Dynamics;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Term.Prediction.Question;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Wires a {@link PredictionPlan}, and chooses how it is computed. */
final class PredictionWiring {
  private final CellWiring shared;
  private final Term term;
  private final Term.Prediction prediction;
  private final @Nullable Signal held;
  private final boolean timed;
  private final RequirementDef claim;
  private final Dynamics dynamics;
  private final List<Environment> environments;
  private final SimulationWiring runs;

  /**
   * @param term a {@link Term.Risk} or a {@link Term.Prediction}
   * @param held the input that a search sets, if any
   */
  PredictionWiring(CellWiring shared, Term term, @Nullable Signal held) {
    this.shared = shared;
    this.term = term;
    this.held = held;
    List<Environment> all = shared.model.environments();
    if (term instanceof Term.Risk(String name, int steps)) {
      claim = shared.model.claim(name);
      Dynamics still = new Dynamics(Environment.step(claim.formula(), all), List.of());
      prediction = new Term.Prediction(Question.RISK, name, steps, still);
    } else {
      prediction = (Term.Prediction) term;
      claim = withOneAlways(shared.model.claim(prediction.requirement()));
    }
    timed = term instanceof Term.Prediction;
    dynamics =
        held == null
            ? prediction.dynamics()
            : prediction.dynamics().holding(held, claim.formula(), all);
    environments =
        Environment.mentioned(new Formula.And(List.of(claim.formula(), dynamics.reads())), all);
    runs = SimulationWiring.ofFuture(shared, timed);
  }

  /** {@code G a & G b} as {@code G (a & b)}, which fails at the same samples. */
  private static RequirementDef withOneAlways(RequirementDef claim) {
    List<Formula> bodies = new ArrayList<>();
    for (Formula part : Trees.operands(claim.formula())) {
      if (!(claim.formula() instanceof Formula.And
          && part instanceof Formula.Always(Direction direction, Window window, Formula body)
          && direction == Direction.FUTURE
          && window.equals(Window.ALL))) {
        return claim;
      }
      bodies.add(body);
    }
    return bodies.isEmpty()
        ? claim
        : new RequirementDef(
            claim.name(),
            claim.text(),
            new Formula.Always(Direction.FUTURE, Window.ALL, new Formula.And(bodies)),
            claim.finite(),
            null,
            null);
  }

  /** The p of a requirement {@code G p} that has no other temporal operator, and no window. */
  static Optional<Formula> bareInvariant(CompiledRequirement compiled) {
    return compiled
        .invariant()
        .filter(it -> it.window().equals(Window.ALL) && Trees.isPropositional(it.body()))
        .map(CompiledRequirement.Invariant::body);
  }

  PredictionPlan plan(double ceiling) {
    CompiledRequirement compiled = Plan.compiled(claim, shared, null);
    boolean automata =
        timed
            && compiled.strategy() instanceof Strategy.ByAutomata
            && bareInvariant(compiled).isEmpty();
    LeafSlots slots = new LeafSlots();
    slots.addLeaves(compiled.formula());
    if (automata) {
      compiled.automataPlan().atoms().forEach(slots::addLeaves);
    }
    Routine leaves = Routine.ofKeys(slots.formulas(), runs);
    PredictionPlan.Motion motion = motion();
    boolean risk = prediction.kind() == Question.RISK;
    PredictionPlan.Exact exact = risk && motion.draws().isEmpty() ? exact() : null;
    boolean hiddenPast =
        readsEnvironment(claim.formula())
            || (runs.remembers() && readsEnvironment(dynamics.reads()));
    Formula invariant = bareInvariant(compiled).orElse(null);
    PredictionPlan.Lockstep lockstep =
        risk
                && exact == null
                && !runs.remembers()
                && compiled.scale().isEmpty()
                && (invariant != null || !hiddenPast)
            ? lockstep(invariant, slots, motion).orElse(null)
            : null;
    return new PredictionPlan(
        term,
        prediction.kind(),
        runs.plan(compiled, slots, leaves, List.of()),
        prediction.steps(),
        dynamics.step(),
        timed,
        IntStream.of(compiled.inputs())
            .filter(input -> held == null || input != shared.cell(new Term.Read(held)))
            .boxed()
            .toList(),
        motion,
        automata,
        hiddenPast,
        exact,
        lockstep,
        ceiling);
  }

  private PredictionPlan.Motion motion() {
    Set<Signal> changing = new HashSet<>(dynamics.moving());
    if (held != null) {
      changing.add(held);
    }
    Routine next = Routine.ofValues(nextValues(), runs);
    Map<String, Routine> triggers = new HashMap<>();
    for (Environment environment : environments) {
      if (!Collections.disjoint(Dynamics.triggering(environment), changing)) {
        triggers.put(
            environment.name(), Routine.ofKeys(StepTransitions.triggers(environment), runs));
      }
    }
    List<PredictionPlan.Draw> draws = new ArrayList<>();
    List<Integer> updates = new ArrayList<>();
    for (Term wired : runs.terms()) {
      if (wired instanceof Term.Draw draw) {
        draws.add(new PredictionPlan.Draw(runs.cell(draw), draw.distribution()));
      } else if (timed
          && wired instanceof Term.UpdateTime(List<Signal> inputs)
          && (inputs.isEmpty() || !Collections.disjoint(inputs, changing))) {
        updates.add(runs.cell(wired));
      }
    }
    List<Integer> moving =
        dynamics.moving().stream().map(input -> runs.cell(new Term.Read(input))).toList();
    return new PredictionPlan.Motion(moving, next, draws, updates, triggers);
  }

  private List<Term> nextValues() {
    return dynamics.equations().stream().map(Dynamics.Equation::next).toList();
  }

  /** The inputs must take one course, and each term over time one value, on all paths. */
  private PredictionPlan.@Nullable Exact exact() {
    if (readsEnvironment(dynamics.reads())) {
      return null;
    }
    return ProductChain.of(
            claim, environments, it -> timed && !readsEnvironment(new Formula.Holds(it)))
        .map(product -> new PredictionPlan.Exact(product, Routine.ofKeys(product.leaves(), runs)))
        .orElse(null);
  }

  private boolean readsEnvironment(Formula formula) {
    return !Environment.mentioned(formula, environments).isEmpty();
  }

  private boolean moves(Formula formula) {
    return !Collections.disjoint(Binders.signals(new Term.Truth(formula)), dynamics.moving());
  }

  private Optional<PredictionPlan.Lockstep> lockstep(
      @Nullable Formula invariant, LeafSlots slots, PredictionPlan.Motion motion) {
    List<Signal> moving = dynamics.moving();
    if (moving.isEmpty()
        || !motion.updates().isEmpty()
        || moving.stream().anyMatch(input -> input.type() == Type.INT)
        || environments.stream()
            .anyMatch(it -> !Collections.disjoint(Dynamics.triggering(it), moving))) {
      return Optional.empty();
    }
    List<Term> terms = new ArrayList<>(nextValues());
    List<PredictionPlan.AtZero> zeros = new ArrayList<>();
    for (Formula condition :
        invariant != null
            ? List.of(invariant)
            : slots.formulas().stream().filter(this::moves).toList()) {
      InvariantMargin margin = new InvariantMargin(condition, this::moves);
      terms.add(margin.term);
      zeros.add(
          margin.holdsAtZero
              ? PredictionPlan.AtZero.TRUE
              : Trees.isLiteral(condition)
                  ? PredictionPlan.AtZero.FALSE
                  : PredictionPlan.AtZero.EITHER);
    }
    Set<Integer> columns = new HashSet<>(motion.moving());
    motion.draws().forEach(draw -> columns.add(draw.cell()));
    List<Formula> excuses =
        invariant == null
            ? List.of()
            : (invariant instanceof Formula.Or ? Trees.operands(invariant) : List.of(invariant))
                .stream().filter(part -> !moves(part) && !readsEnvironment(part)).toList();
    Routine excuse = Routine.ofKeys(List.of(NormalForm.or(excuses)), runs);
    return LockstepRoutine.of(Routine.ofValues(terms, runs), columns)
        .map(routine -> new PredictionPlan.Lockstep(routine, List.copyOf(zeros), excuse));
  }
}
