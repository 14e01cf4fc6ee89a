package dev.verge.engine.verdict;

import dev.verge.Verdict;
import dev.verge.engine.signal.PastFormulaValue;
import dev.verge.engine.threevalued.NetworkTemplate;
import dev.verge.engine.threevalued.TrackNetwork;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CompiledRequirement.Invariant;
import dev.verge.plan.LeafSlots;
import dev.verge.plan.Strategy;
import java.util.Optional;
import java.util.function.Supplier;

/** Picks the judge for a requirement. What it gives makes one for each run, at little cost. */
public final class VerdictTrackers {
  private VerdictTrackers() {}

  /** A monitor's judge for a requirement that automata decide. */
  public static Supplier<VerdictTracker> automata(
      CompiledRequirement compiled, Strategy.ByAutomata strategy, LeafSlots slots) {
    if (compiled.invariant().isEmpty()) {
      return () -> new AutomatonTracker(compiled, slots);
    }
    Supplier<VerdictTracker> episodes = live(compiled, strategy.episodes(), slots);
    return () -> new EarlyInvariantTracker(new AutomatonTracker(compiled, slots), episodes.get());
  }

  /** A monitor's judge that uses no automaton. */
  public static Supplier<VerdictTracker> live(
      CompiledRequirement compiled, Strategy.ThreeValued strategy, LeafSlots slots) {
    if (strategy instanceof Strategy.AtEachSample(Invariant invariant)
        && compiled.marginBody().isPresent()) {
      Supplier<PastFormulaValue> instants =
          slots.instants(invariant.body(), compiled.marginBody().get());
      return () -> new InvariantTracker(invariant.window(), instants.get());
    }
    return of(compiled, strategy, slots, DetailRetention.LIVE);
  }

  /** A judge that uses no automaton, for its verdict and its failures alone. */
  public static Supplier<VerdictTracker> threeValued(
      CompiledRequirement compiled, LeafSlots slots) {
    return of(compiled, compiled.threeValued(), slots, DetailRetention.BRIEF);
  }

  static Supplier<VerdictTracker> of(
      CompiledRequirement compiled,
      Strategy.ThreeValued strategy,
      LeafSlots slots,
      DetailRetention recall) {
    return switch (strategy) {
      case Strategy.InDenseTime() -> () -> DenseTimeTracker.live(compiled, slots, recall);
      case Strategy.AtEachSample(Invariant invariant) -> {
        Supplier<PastFormulaValue> instants =
            recall.equals(DetailRetention.BRIEF)
                ? slots.truths(invariant.body())
                : slots.instants(invariant.body());
        yield () -> new InvariantTracker(invariant.window(), instants.get());
      }
      case Strategy.ByObligations(Invariant invariant) -> {
        int guard = guard(invariant.body(), slots);
        Supplier<TrackNetwork> networks = networks(invariant.body(), slots);
        Optional<WaitingSamples.Response> response =
            WaitingSamples.Response.of(invariant.body(), guard, slots);
        yield () -> new ObligationTracker(invariant, guard, response, networks, recall);
      }
      case Strategy.AtFirstSample() -> {
        Supplier<TrackNetwork> networks = networks(compiled.formula(), slots);
        boolean mayBeSatisfied = compiled.automataPlan().mayBecome(Verdict.SATISFIED);
        yield () -> new FormulaTracker(compiled, networks, recall, mayBeSatisfied);
      }
    };
  }

  /** For {@code G (a -> b)}, a judge of {@code G !a}. */
  public static Optional<Supplier<VerdictTracker>> vacuity(
      CompiledRequirement compiled, LeafSlots slots) {
    return compiled
        .vacuity()
        .map(
            never ->
                compiled.isDense()
                    ? () -> DenseTimeTracker.verdictOf(never, compiled, slots)
                    : of(compiled, never.strategy(), slots, DetailRetention.BRIEF));
  }

  private static Supplier<TrackNetwork> networks(Formula formula, LeafSlots slots) {
    NetworkTemplate outline = new NetworkTemplate(formula, slots, Trees::isPropositional);
    return () -> new TrackNetwork(outline);
  }

  private static int guard(Formula body, LeafSlots slots) {
    boolean looksBack =
        Trees.any(
            body,
            part -> part instanceof Formula.Temporal each && each.direction() == Direction.PAST);
    return body instanceof Formula.Or && !looksBack
        ? Trees.operands(body).stream()
            .filter(Trees::isPropositional)
            .mapToInt(slots)
            .findFirst()
            .orElse(ObligationTracker.UNGUARDED)
        : ObligationTracker.UNGUARDED;
  }
}
