package dev.verge.engine.window;

import dev.verge.Fold;
import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.JunctionForm;
import dev.verge.lang.logic.CoreForm.LiteralForm;
import dev.verge.lang.logic.CoreForm.NextForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.TruncatedWitnesses;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Turns formulas in normal form into a {@link WindowCircuit}, in which equal parts are computed
 * once.
 */
public final class CircuitBuilder {
  private final ToIntFunction<Formula> slots;
  private final Predicate<Formula> isLeaf;
  private final boolean deciding;
  private final SampleTimes tape = new SampleTimes();
  private final Map<Formula, ColumnNode> columns = new HashMap<>();

  /** The columns inside a witness that must be certain, where nothing undecided holds. */
  private final Map<Formula, ColumnNode> witnessColumns = new HashMap<>();

  private final Map<Formula, ColumnNode> unstored = new HashMap<>();
  private boolean inWitness;

  private final List<ColumnNode> nodes = new ArrayList<>();
  private final List<LeafColumn> leaves = new ArrayList<>();
  private final List<ColumnReader> taps = new ArrayList<>();
  private final List<FirstSampleValue> heads = new ArrayList<>();

  private CircuitBuilder(
      ToIntFunction<Formula> slots, Predicate<Formula> isLeaf, boolean deciding) {
    this.isLeaf = isLeaf;
    this.slots = slots;
    this.deciding = deciding;
  }

  /** For robustness. {@code slots} says where each of {@link Trees#leaves} will be found. */
  public static CircuitBuilder robustness(ToIntFunction<Formula> slots) {
    return new CircuitBuilder(slots, Trees::isPropositional, false);
  }

  /** For the order of {@link DecisionTimes}. */
  public static CircuitBuilder decisions(ToIntFunction<Formula> slots) {
    return new CircuitBuilder(slots, Trees::isPropositional, true);
  }

  /** The same, given the truth of some parts that do not look ahead, in these slots. */
  static CircuitBuilder decisionsOver(Map<Formula, Integer> parts) {
    return new CircuitBuilder(
        part -> Objects.requireNonNull(parts.get(part)), parts::containsKey, true);
  }

  /** Asks for each formula's value at every sample. */
  public CircuitBuilder taps(List<Formula> formulas) {
    formulas.forEach(formula -> taps.add(new ColumnReader(tape, column(formula))));
    return this;
  }

  /** The same, for a reader that looks at few rows one by one, and never copies them. */
  public CircuitBuilder probes(List<Formula> formulas) {
    formulas.forEach(formula -> taps.add(new ColumnReader(tape, unstored(formula))));
    return this;
  }

  /** Asks for the value of "or" over some formulas at every sample. */
  public CircuitBuilder tapAny(List<Formula> formulas) {
    taps.add(new ColumnReader(tape, junction(false, formulas)));
    return this;
  }

  /** Asks for a user's fold of a formula over a past window, at every sample. */
  public CircuitBuilder tapFold(Fold fold, Window window, Formula formula) {
    taps.add(new ColumnReader(tape, add(new UserFold(fold, window, column(formula)))));
    return this;
  }

  /** Asks for a formula's value at the first sample. */
  public CircuitBuilder head(Formula formula) {
    heads.add(head(formula, 0));
    return this;
  }

  public WindowCircuit build() {
    tape.mount(nodes, leaves, taps);
    return new WindowCircuit(tape, leaves, taps, heads);
  }

  private FirstSampleValue head(Formula formula, int position) {
    if (!Trees.looksAhead(formula)
        || (formula instanceof Formula.Temporal temporal
            && temporal.direction() == Direction.PAST)) {
      return add(
          new FirstSampleUntil(
              position, FirstSampleUntil.ONE_SAMPLE, false, deciding, null, column(formula)));
    }
    return switch (CoreForm.of(formula)) {
      case LiteralForm it -> throw new AssertionError("a literal does not look ahead");
      case JunctionForm it ->
          new FirstSampleValue.Of(
              it.all(), it.operands().stream().map(each -> head(each, position)).toList());
      case NextForm it -> new Ahead(tape, position + 1, edge(it), head(it.operand(), position + 1));
      case UntilForm it -> {
        ColumnNode left = it.left() == null ? null : column(it.left());
        ColumnNode right = left == null && it.dual() ? unstored(it.right()) : witness(formula, it);
        yield add(new FirstSampleUntil(position, it.window(), it.dual(), deciding, left, right));
      }
    };
  }

  /** {@code X} at one sample. */
  private record Ahead(SampleTimes tape, int position, long edge, FirstSampleValue operand)
      implements FirstSampleValue {
    @Override
    public boolean isFinal() {
      return operand.isFinal();
    }

    @Override
    public long key() {
      return tape.dropped + tape.size > position ? operand.key() : edge;
    }
  }

  private ColumnNode column(Formula formula) {
    Map<Formula, ColumnNode> known =
        inWitness && Trees.looksAhead(formula) ? witnessColumns : columns;
    ColumnNode column = known.get(formula);
    if (column == null) {
      column = isLeaf.test(formula) ? leaf(formula) : operator(formula);
      if (deciding
          && !isLeaf.test(formula)
          && formula instanceof Formula.Temporal temporal
          && temporal.direction() == Direction.PAST) {
        column = add(new NotBefore(column));
      }
      known.put(formula, column);
    }
    return column;
  }

  /** A formula's column, without storing its last "and" or "or" unless that is done already. */
  private ColumnNode unstored(Formula formula) {
    if (columns.containsKey(formula)
        || isLeaf.test(formula)
        || !(CoreForm.of(formula) instanceof JunctionForm(boolean all, List<Formula> operands))) {
      return column(formula);
    }
    return unstored.computeIfAbsent(
        formula,
        unused ->
            add(
                new UnstoredJunction(
                    all,
                    junction(all, operands.subList(0, operands.size() - 1)),
                    column(operands.getLast()))));
  }

  private LeafColumn leaf(Formula formula) {
    leaves.add(new LeafColumn(slots.applyAsInt(formula)));
    return leaves.getLast();
  }

  private ColumnNode operator(Formula formula) {
    return switch (CoreForm.of(formula)) {
      case LiteralForm it -> leaf(formula);
      case JunctionForm it -> junction(it.all(), it.operands());
      case NextForm it -> add(new NextColumn(it.future(), edge(it), column(it.operand())));
      case UntilForm it ->
          it.left() == null
              ? sweep(it.future(), it.dual(), it.window(), witness(formula, it))
              : until(it, column(it.left()), witness(formula, it));
    };
  }

  private long edge(NextForm next) {
    return deciding && next.future() ? undecided(next.weak()) : RobustnessBits.of(next.weak());
  }

  /** The decision of an operator that waits for more samples, given its truth if none come. */
  private long undecided(boolean truth) {
    return truth && !inWitness ? DecisionTimes.HOLDS : DecisionTimes.OPEN;
  }

  private ColumnNode witness(Formula formula, UntilForm form) {
    boolean outside = inWitness;
    inWitness |= deciding && TruncatedWitnesses.mustBeCertain(formula);
    ColumnNode column = column(form.right());
    inWitness = outside;
    return column;
  }

  private ColumnNode junction(boolean all, List<Formula> operands) {
    ColumnNode result = column(operands.getFirst());
    for (Formula operand : operands.subList(1, operands.size())) {
      result = add(new ColumnJunction(all, result, column(operand)));
    }
    return result;
  }

  private ColumnNode sweep(boolean future, boolean all, Window window, ColumnNode operand) {
    ColumnNode fold = add(new SlidingMax(future, all, window, operand));
    return deciding && future
        ? add(
            new ColumnJunction(all, fold, add(new WindowClosing(window.to(), all, undecided(all)))))
        : fold;
  }

  private ColumnNode until(UntilForm formula, ColumnNode left, ColumnNode right) {
    boolean future = formula.future();
    boolean dual = formula.dual();
    Window window = formula.window();
    ColumnNode result = add(new UntilFold(future, dual, window, left, right));
    if (deciding && future) {
      // A witness may still come while the window is open and the left side has held.
      ColumnNode held = add(new SlidingMax(true, !dual, window, left));
      ColumnNode hope =
          add(
              new ColumnJunction(
                  !dual, held, add(new WindowClosing(window.to(), dual, undecided(dual)))));
      result = add(new ColumnJunction(dual, result, hope));
    }
    if (window.from() > 0) {
      ColumnNode approach =
          add(new SlidingMax(future, !dual, new Window(0, window.from() - 1), left));
      result = add(new ColumnJunction(!dual, result, approach));
    }
    return result;
  }

  private <T extends ColumnNode> T add(T node) {
    nodes.add(node);
    return node;
  }
}
