package dev.verge.engine.probability.model;

import dev.verge.engine.probability.statistics.ProbabilityThreshold;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.SimulationPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A requirement with {@code P}, compiled. All its checks and monitors share it. */
public final class ProbabilityProblem {
  /** An atom or a negated one, with the sources of the inputs that it reads. */
  public record Literal(
      Formula formula, Routine routine, MonotoneLiteral corners, List<Integer> sources) {}

  public final SimulationPlan plan;
  public final Formula formula;
  public final ProbabilityThreshold goal;
  public final List<NoiseSource> sources;
  public final List<Literal> literals = new ArrayList<>();

  /** What a run remembers, if that is only earlier readings; else empty. */
  public final List<DelayedReading> delays;

  /** The keys of all the literals. */
  public final Routine keys;

  /** Null unless the probability can be calculated. */
  public final @Nullable ProductForm shape;

  private final Map<Formula, Integer> slots = new HashMap<>();

  private ProbabilityProblem(SimulationPlan plan) {
    RequirementDef.Chance chance = Objects.requireNonNull(plan.compiled().claim().chance());
    this.plan = plan;
    formula = plan.compiled().formula();
    goal = new ProbabilityThreshold(chance.relation(), chance.threshold());
    sources =
        plan.noises().stream()
            .map(noise -> new NoiseSource(noise, plan.layout().cell(new Term.Read(noise.signal()))))
            .toList();
    delays = DelayedReading.of(plan);
    collect(formula);
    keys = Routine.ofKeys(literals.stream().map(Literal::formula).toList(), plan.layout());
    shape = ProductForm.of(this);
  }

  public static ProbabilityProblem of(SimulationPlan plan) {
    return plan.compiled(ProbabilityProblem.class, ProbabilityProblem::new);
  }

  private void collect(Formula part) {
    if (!Trees.isLiteral(part)) {
      Trees.operands(part).forEach(this::collect);
    } else if (slots.putIfAbsent(part, slots.size()) == null) {
      literals.add(literal(part));
    }
  }

  Literal literal(Formula part) {
    return new Literal(
        part,
        Routine.ofKeys(List.of(part), plan.layout()),
        new MonotoneLiteral(part, this),
        sourcesOf(part));
  }

  /** A literal's number. */
  public int slot(Formula literal) {
    return Objects.requireNonNull(slots.get(literal));
  }

  /** Whether a run has a memory of its own, so that it must see every row. */
  public boolean remembers() {
    return !plan.steps().isEmpty();
  }

  /** The numbers of the sources on the inputs that a formula reads. */
  public List<Integer> sourcesOf(Formula part) {
    Set<Term> terms = new HashSet<>();
    Trees.visit(part, unused -> {}, terms::add);
    return IntStream.range(0, sources.size())
        .filter(index -> terms.contains(new Term.Read(sources.get(index).noise.signal())))
        .boxed()
        .toList();
  }

  /** Whether a term has noise in it, or a memory of a drawn path. */
  public boolean isOwn(Term term) {
    return Trees.contains(
        term,
        Formula.InState.class::isInstance,
        part ->
            (part instanceof Term.Parameter && remembers())
                || (part instanceof Term.Read read
                    && sources.stream().anyMatch(it -> it.noise.signal().equals(read.signal()))));
  }
}
