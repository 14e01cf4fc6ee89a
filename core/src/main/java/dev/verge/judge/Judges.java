package dev.verge.judge;

import dev.verge.logic.Trees;
import dev.verge.plan.Duty;
import dev.verge.plan.Duty.Invariant;
import dev.verge.plan.Slots;

/** Picks the judge for a requirement. */
public final class Judges {
  private Judges() {}

  public static Judge of(Duty duty, Slots slots) {
    if (duty.usesAutomata()) {
      AutomatonJudge automata = new AutomatonJudge(duty, slots);
      return duty.invariant()
          .<Judge>map(invariant -> new EarlyInvariantJudge(automata, of(invariant, slots)))
          .orElse(automata);
    }
    return duty.invariant()
        .map(invariant -> of(invariant, slots))
        .orElseGet(() -> new FormulaJudge(duty, slots));
  }

  public static Judge of(Invariant invariant, Slots slots) {
    return Trees.looksAhead(invariant.body())
        ? new ObligationJudge(invariant, slots)
        : new InvariantJudge(invariant, slots);
  }
}
