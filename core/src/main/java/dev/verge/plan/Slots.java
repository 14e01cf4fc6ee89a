package dev.verge.plan;

import dev.verge.logic.Formula;
import dev.verge.logic.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** Numbers the propositional formulas that engines read, so that each is computed once. */
public final class Slots implements ToIntFunction<Formula> {
  private final Map<Formula, Integer> slots = new LinkedHashMap<>();

  Slots() {}

  /** Gives a slot to each leaf of a formula in normal form. */
  void addLeaves(Formula formula) {
    Trees.leaves(formula).forEach(leaf -> slots.putIfAbsent(leaf, slots.size()));
  }

  /** The formulas, by slot. */
  public List<Formula> formulas() {
    return List.copyOf(slots.keySet());
  }

  @Override
  public int applyAsInt(Formula leaf) {
    return Objects.requireNonNull(slots.get(leaf), "a formula has no slot");
  }
}
