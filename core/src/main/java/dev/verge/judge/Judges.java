package dev.verge.judge;

import dev.verge.logic.Trees;
import dev.verge.plan.Duty;
import dev.verge.plan.Duty.Invariant;
import dev.verge.plan.Slots;
import dev.verge.truth.Network;
import org.jspecify.annotations.Nullable;

/** Picks the judge for a requirement. */
public final class Judges {
  private Judges() {}

  /** A monitor's judge. */
  public static Judge of(Duty duty, Slots slots) {
    if (!duty.usesAutomata()) {
      return threeValued(duty, slots, Recall.LIVE);
    }
    AutomatonJudge automata = new AutomatonJudge(duty, slots);
    return duty.invariant().isEmpty()
        ? automata
        : new EarlyInvariantJudge(automata, threeValued(duty, slots, Recall.LIVE));
  }

  /** A judge that uses no automaton, for its verdict and its failures alone. */
  public static Judge threeValued(Duty duty, Slots slots) {
    return threeValued(duty, slots, Recall.BRIEF);
  }

  static Judge threeValued(Duty duty, Slots slots, Recall recall) {
    if (duty.isDense()) {
      return DenseJudge.live(duty, slots, recall);
    }
    return duty.invariant()
        .map(invariant -> of(invariant, slots, recall))
        .orElseGet(() -> new FormulaJudge(duty, () -> new Network(duty.formula(), slots), recall));
  }

  /** For {@code G (a -> b)}, a judge of {@code G !a}; else null. */
  public static @Nullable Judge vacuity(Duty duty, Slots slots) {
    return duty.vacuity()
        .map(
            never ->
                duty.isDense()
                    ? DenseJudge.verdictOf(never, duty, slots)
                    : of(never, slots, Recall.BRIEF))
        .orElse(null);
  }

  private static Judge of(Invariant invariant, Slots slots, Recall recall) {
    return Trees.looksAhead(invariant.body())
        ? new ObligationJudge(invariant, () -> new Network(invariant.body(), slots), recall)
        : new InvariantJudge(invariant, slots);
  }
}
