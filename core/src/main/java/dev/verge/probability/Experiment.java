package dev.verge.probability;

import dev.verge.expression.Routine;
import dev.verge.logic.Claim;
import dev.verge.logic.Formula;
import dev.verge.logic.Term;
import dev.verge.logic.Trees;
import dev.verge.plan.RunPlan;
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
final class Experiment {
  /** An atom or a negated one, with the sources of the inputs that it reads. */
  record Literal(Formula formula, Routine routine, Corners corners, List<Integer> sources) {}

  final RunPlan plan;
  final Formula formula;
  final Goal goal;
  final List<Source> sources;
  final List<Literal> literals = new ArrayList<>();

  /** The keys of all the literals. */
  final Routine keys;

  /** Null unless the probability can be calculated. */
  final @Nullable Shape shape;

  private final Map<Formula, Integer> slots = new HashMap<>();

  private Experiment(RunPlan plan) {
    Claim.Chance chance = Objects.requireNonNull(plan.duty().claim().chance());
    this.plan = plan;
    formula = plan.duty().formula();
    goal = new Goal(chance.relation(), chance.threshold());
    sources =
        plan.noises().stream()
            .map(noise -> new Source(noise, plan.layout().cell(new Term.Read(noise.signal()))))
            .toList();
    collect(formula);
    keys = Routine.ofKeys(literals.stream().map(Literal::formula).toList(), plan.layout());
    shape = Shape.of(this);
  }

  static Experiment of(RunPlan plan) {
    return plan.compiled(Experiment.class, Experiment::new);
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
        new Corners(part, this),
        sourcesOf(part));
  }

  /** A literal's number. */
  int slot(Formula literal) {
    return Objects.requireNonNull(slots.get(literal));
  }

  /** Whether a run has a memory of its own, so that it must see every row. */
  boolean remembers() {
    return !plan.steps().isEmpty();
  }

  /** The numbers of the sources on the inputs that a formula reads. */
  List<Integer> sourcesOf(Formula part) {
    Set<Term> terms = new HashSet<>();
    Trees.visit(part, unused -> {}, terms::add);
    return IntStream.range(0, sources.size())
        .filter(index -> terms.contains(new Term.Read(sources.get(index).noise.signal())))
        .boxed()
        .toList();
  }

  /** Whether a term has noise in it, or a memory of a drawn path. */
  boolean isOwn(Term term) {
    return Trees.contains(
        term,
        Formula.InState.class::isInstance,
        part ->
            (part instanceof Term.Parameter && remembers())
                || (part instanceof Term.Read read
                    && sources.stream().anyMatch(it -> it.noise.signal().equals(read.signal()))));
  }
}
