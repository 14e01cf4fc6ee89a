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

  public static Judge of(Duty duty, Slots slots) {
    if (duty.usesAutomata()) {
      AutomatonJudge automata = new AutomatonJudge(duty, slots);
      return duty.invariant()
          .<Judge>map(
              invariant -> new EarlyInvariantJudge(automata, ofEpisodes(invariant, duty, slots)))
          .orElse(automata);
    }
    return threeValued(duty, slots);
  }

  /** Where automata give the verdict, an obligation that stays open need not be kept for ever. */
  private static Judge ofEpisodes(Invariant invariant, Duty duty, Slots slots) {
    return Trees.looksAhead(invariant.body()) && !duty.isDense()
        ? new ObligationJudge(
            invariant, () -> new Network(invariant.body(), slots), ObligationJudge.BACKLOG)
        : threeValued(duty, slots);
  }

  /** A judge that uses no automaton. */
  public static Judge threeValued(Duty duty, Slots slots) {
    if (duty.isDense()) {
      return DenseJudge.live(duty, slots);
    }
    return duty.invariant()
        .map(invariant -> of(invariant, slots))
        .orElseGet(() -> new FormulaJudge(duty, () -> new Network(duty.formula(), slots)));
  }

  /** For {@code G (a -> b)}, a judge of {@code G !a}; else null. */
  public static @Nullable Judge vacuity(Duty duty, Slots slots) {
    return duty.vacuity()
        .map(never -> duty.isDense() ? DenseJudge.verdictOf(never, duty, slots) : of(never, slots))
        .orElse(null);
  }

  public static Judge of(Invariant invariant, Slots slots) {
    return Trees.looksAhead(invariant.body())
        ? new ObligationJudge(invariant, () -> new Network(invariant.body(), slots))
        : new InvariantJudge(invariant, slots);
  }
}
