package dev.verge.analysis.inspect;

import dev.verge.lang.logic.Formula;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A part's value at one sample, and the values of its operands that account for it. */
public final class SubformulaValue {
  /** How the sample at which a temporal operator's operands are shown was chosen. */
  public enum Basis {
    /** The part is not temporal. */
    SAME_SAMPLE,
    /** An operand's value there is the part's value. */
    DECIDED,
    /** No one sample decides: the operands are shown at the far end of the window. */
    THROUGHOUT,
    /** There is no sample to look at. */
    NO_SAMPLE,
    /** In dense time: the value comes from an instant between samples. */
    BETWEEN_SAMPLES
  }

  private final Subformula part;
  private final ProbeRow row;
  private final List<SubformulaValue> operands = new ArrayList<>();
  private final Map<String, List<String>> texts = new LinkedHashMap<>();
  private Basis basis = Basis.SAME_SAMPLE;
  private boolean decisive;

  /** The row must not change afterwards. Temporal parts are handed on, to be searched for. */
  SubformulaValue(Subformula part, ProbeRow row, Consumer<SubformulaValue> open) {
    this.part = part;
    this.row = row;
    if (part.formula() instanceof Formula.Temporal) {
      if (!part.operands().isEmpty()) {
        open.accept(this);
      }
      return;
    }
    for (Subformula operand : part.operands()) {
      SubformulaValue inner = new SubformulaValue(operand, row, open);
      boolean flipped = operand.negated() != part.negated();
      inner.decisive =
          part.formula() instanceof Formula.Iff
              || value().comesFrom(flipped ? inner.value().negated() : inner.value());
      operands.add(inner);
    }
    if (part.formula() instanceof Formula.Conditional && !operands.isEmpty()) {
      // Its condition is the reason why one branch counts, and the other does not.
      SubformulaValue condition = operands.getFirst();
      condition.decisive = true;
      operands.get(1).decisive = !condition.value().isFalse();
      operands.get(2).decisive = !condition.value().negated().isFalse();
    }
  }

  /** Gives a temporal part its operands at a sample, or none if the row is empty. */
  void settle(Basis basis, ProbeRow at, int deciding, Consumer<SubformulaValue> open) {
    this.basis = basis;
    for (int index = 0; index < part.operands().size() && !at.isEmpty(); index++) {
      operands.add(new SubformulaValue(part.operands().get(index), at, open));
      operands.getLast().decisive = index == deciding;
    }
  }

  void addText(String input, String value) {
    List<String> values = texts.computeIfAbsent(input, unused -> new ArrayList<>());
    if (values.isEmpty() || !values.getLast().equals(value)) {
      values.add(value);
    }
  }

  /** For an atom, each text input's value as a literal; several, if rows of this time differ. */
  public Map<String, List<String>> texts() {
    return Collections.unmodifiableMap(texts);
  }

  public Subformula part() {
    return part;
  }

  /** The sample's number in the log, from 0. */
  public long sample() {
    return row.sample;
  }

  public long time() {
    return row.time;
  }

  public RobustnessBounds value() {
    return row.value(part);
  }

  public RobustnessBounds value(Subformula.Quantity quantity) {
    return row.value(quantity);
  }

  public Basis basis() {
    return basis;
  }

  /** Whether the part that holds this one has its value from it. */
  public boolean isDecisive() {
    return decisive;
  }

  public List<SubformulaValue> operands() {
    return Collections.unmodifiableList(operands);
  }
}
