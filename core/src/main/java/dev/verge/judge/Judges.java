package dev.verge.judge;

import dev.verge.Verdict;
import dev.verge.logic.Direction;
import dev.verge.logic.Formula;
import dev.verge.logic.Trees;
import dev.verge.plan.Duty;
import dev.verge.plan.Duty.Invariant;
import dev.verge.plan.Slots;
import dev.verge.signal.Instant;
import dev.verge.truth.Network;
import dev.verge.truth.Outline;
import java.util.Optional;
import java.util.function.Supplier;

/** Picks the judge for a requirement. What it gives makes one for each run, at little cost. */
public final class Judges {
  private Judges() {}

  /** A monitor's judge. */
  public static Supplier<Judge> of(Duty duty, Slots slots) {
    if (duty.usesAutomata() && duty.invariant().isEmpty()) {
      return () -> new AutomatonJudge(duty, slots);
    }
    Supplier<Judge> threeValued = threeValued(duty, slots, Recall.LIVE);
    return duty.usesAutomata()
        ? () -> new EarlyInvariantJudge(new AutomatonJudge(duty, slots), threeValued.get())
        : threeValued;
  }

  /** A judge that uses no automaton, for its verdict and its failures alone. */
  public static Supplier<Judge> threeValued(Duty duty, Slots slots) {
    return threeValued(duty, slots, Recall.BRIEF);
  }

  static Supplier<Judge> threeValued(Duty duty, Slots slots, Recall recall) {
    if (duty.isDense()) {
      return () -> DenseJudge.live(duty, slots, recall);
    }
    if (duty.invariant().isPresent()) {
      return of(duty.invariant().get(), slots, recall);
    }
    Supplier<Network> networks = networks(duty.formula(), slots);
    boolean mayBeSatisfied = duty.foresight().mayBecome(Verdict.SATISFIED);
    return () -> new FormulaJudge(duty, networks, recall, mayBeSatisfied);
  }

  /** For {@code G (a -> b)}, a judge of {@code G !a}. */
  public static Optional<Supplier<Judge>> vacuity(Duty duty, Slots slots) {
    return duty.vacuity()
        .map(
            never ->
                duty.isDense()
                    ? () -> DenseJudge.verdictOf(never, duty, slots)
                    : of(never, slots, Recall.BRIEF));
  }

  private static Supplier<Judge> of(Invariant invariant, Slots slots, Recall recall) {
    Formula body = invariant.body();
    if (!Trees.looksAhead(body)) {
      Supplier<Instant> instants = slots.instants(body);
      return () -> new InvariantJudge(invariant.window(), instants.get());
    }
    int guard = guard(body, slots);
    Supplier<Network> networks = networks(body, slots);
    return () -> new ObligationJudge(invariant, guard, networks, recall);
  }

  private static Supplier<Network> networks(Formula formula, Slots slots) {
    Outline outline = new Outline(formula, slots, Trees::isPropositional);
    return () -> new Network(outline);
  }

  private static int guard(Formula body, Slots slots) {
    boolean looksBack =
        Trees.any(
            body,
            part -> part instanceof Formula.Temporal each && each.direction() == Direction.PAST);
    return body instanceof Formula.Or && !looksBack
        ? Trees.operands(body).stream()
            .filter(Trees::isPropositional)
            .mapToInt(slots)
            .findFirst()
            .orElse(ObligationJudge.UNGUARDED)
        : ObligationJudge.UNGUARDED;
  }
}
