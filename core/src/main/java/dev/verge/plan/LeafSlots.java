package dev.verge.plan;

import dev.verge.engine.dense.DenseLiteral;
import dev.verge.engine.signal.PastFormulaValue;
import dev.verge.engine.window.live.WindowTemplate;
import dev.verge.engine.window.live.WindowTemplate.Use;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Numbers the propositional formulas that engines read, so that each is computed once. */
public final class LeafSlots implements ToIntFunction<Formula> {
  private final Map<Formula, Integer> slots = new LinkedHashMap<>();

  private final Map<Windows, WindowTemplate> templates = new ConcurrentHashMap<>();

  private record Windows(List<Formula> formulas, Use use) {}

  LeafSlots() {}

  /** Gives a slot to each leaf of a formula in normal form. */
  void addLeaves(Formula formula) {
    Trees.leaves(formula).forEach(leaf -> slots.putIfAbsent(leaf, slots.size()));
  }

  /** Gives a slot to all that dense time reads of some literals. */
  void addLiterals(List<DenseLiteral> literals) {
    literals.stream().flatMap(DenseLiteral::needs).forEach(this::addLeaves);
  }

  /** The formulas, by slot. */
  public List<Formula> formulas() {
    return List.copyOf(slots.keySet());
  }

  /** The shared code for following a formula's robustness live. */
  public WindowTemplate windows(Formula formula) {
    return template(new Windows(List.of(formula), Use.SERIES));
  }

  private WindowTemplate template(Windows windows) {
    return templates.computeIfAbsent(windows, it -> new WindowTemplate(it.formulas, this, it.use));
  }

  /** One run's view of the truth of a formula that does not look ahead. */
  public PastFormulaValue truth(Formula formula) {
    return truths(formula).get();
  }

  /** Makes the same for any number of runs, with one look-up. */
  public Supplier<PastFormulaValue> truths(Formula formula) {
    return values(new Windows(List.of(formula), Use.TRUTH));
  }

  /** Likewise for its robustness. */
  public Supplier<PastFormulaValue> instants(Formula formula) {
    return values(new Windows(List.of(formula), Use.VALUE));
  }

  /** Likewise for its robustness, and its margin as another formula gives that. */
  public Supplier<PastFormulaValue> instants(Formula formula, Formula margin) {
    return values(new Windows(List.of(formula, margin), Use.VALUE));
  }

  private Supplier<PastFormulaValue> values(Windows windows) {
    if (windows.formulas.stream().allMatch(Trees::isPropositional)) {
      int slot = applyAsInt(windows.formulas.getFirst());
      int marginSlot = applyAsInt(windows.formulas.getLast());
      return () -> new PastFormulaValue(slot, marginSlot);
    }
    WindowTemplate template = template(windows);
    return () -> new PastFormulaValue(template);
  }

  @Override
  public int applyAsInt(Formula leaf) {
    return Objects.requireNonNull(slots.get(leaf), "a formula has no slot");
  }
}
