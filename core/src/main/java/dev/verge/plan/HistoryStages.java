package dev.verge.plan;

import dev.verge.Type;
import dev.verge.engine.dense.DenseForm;
import dev.verge.engine.dense.DenseLiteral;
import dev.verge.engine.dense.DenseTruth;
import dev.verge.engine.dense.LiteralSegments;
import dev.verge.engine.signal.AgeStage;
import dev.verge.engine.signal.DelayStage;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.LastUpdate;
import dev.verge.engine.signal.LatestValue;
import dev.verge.engine.signal.OperandCells;
import dev.verge.engine.signal.RestartedStatistic;
import dev.verge.engine.signal.SampleFold;
import dev.verge.engine.signal.SlidingFold;
import dev.verge.engine.signal.TimeIntegral;
import dev.verge.engine.signal.TruthStage;
import dev.verge.engine.signal.UpdateSlope;
import dev.verge.engine.signal.UserOperatorStage;
import dev.verge.engine.signal.WindowStatistic;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.ModelSlice;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Statistic;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.TermPresence;
import dev.verge.lang.logic.Trees;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds the stages of the terms that remember earlier samples. Each method returns the term's cell.
 */
final class HistoryStages {
  private final CellWiring wiring;
  private @Nullable Boolean clockSamples;

  HistoryStages(CellWiring wiring) {
    this.wiring = wiring;
  }

  int lag(Term.Shift shift) {
    return delay(shift.operand(), false, -shift.samples());
  }

  int delay(Term operand, boolean timed, long distance) {
    int source = wiring.cell(operand);
    int[] needed = wiring.inputsOf(operand);
    int[] reached = TermPresence.lasting(operand).stream().mapToInt(wiring::cell).toArray();
    int cell = wiring.allocate(List.of(operand.type(), Type.BOOL));
    wiring.add(
        (run, feeds, options) ->
            new DelayStage(timed, distance, ready(run, feeds, needed, reached), run, source, cell));
    return cell;
  }

  /** Whether some inputs have all had a value, and some cells are true. */
  static BooleanSupplier ready(Cells run, InputState feeds, int[] needed, int... flags) {
    return () -> {
      for (int flag : flags) {
        if (!run.isTrue(flag)) {
          return false;
        }
      }
      return feeds.have(needed);
    };
  }

  int age(int input) {
    int cell = wiring.allocate(List.of(Type.REAL));
    wiring.add((run, feeds, options) -> new AgeStage(feeds, input, run, cell));
    return cell;
  }

  /** The integral of a truth, which is 0 or 1. */
  int duration(Term.Duration duration) {
    return statistic(
        duration,
        operand(new Term.Truth(duration.condition())),
        false,
        () -> new TimeIntegral(duration.window(), false));
  }

  int aggregate(Term.Aggregate term) {
    Statistic statistic = term.statistic();
    return statistic(
        term,
        statistic == Statistic.COUNT ? counted(term.operand()) : operand(term.operand()),
        !statistic.isSum(),
        () ->
            statistic.isOverTime()
                ? new TimeIntegral(term.window(), statistic == Statistic.MEAN)
                : new SampleFold(term));
  }

  /**
   * The samples that the clock makes are not counted. Where it makes none, no flag need tell them.
   */
  private OperandCells counted(Term flag) {
    if (clockSamples == null) {
      clockSamples = !new ModelSlice.Index(wiring.model).whole().sampleRule().silence().isEmpty();
    }
    return clockSamples
        ? new OperandCells(wiring.cell(flag), wiring.cell(Term.UpdateTime.recorded()))
        : operand(flag);
  }

  private int statistic(
      Term term, OperandCells operand, boolean flagged, Supplier<SlidingFold> folds) {
    int[] needed = wiring.inputsOf(term);
    int cell = wiring.allocate(flagged ? List.of(term.type(), Type.BOOL) : List.of(term.type()));
    int[] all =
        IntStream.concat(IntStream.of(needed), IntStream.of(wiring.awaitedBy(term))).toArray();
    wiring.add(
        (run, feeds, options) -> {
          Function<int[], WindowStatistic> from =
              inputs ->
                  new WindowStatistic(
                      folds.get(), operand, ready(run, feeds, inputs), run, cell, flagged);
          return all.length == needed.length
              ? from.apply(all)
              : new RestartedStatistic(from.apply(needed), from.apply(all));
        });
    return cell;
  }

  int latest(Term.Latest term) {
    int condition = wiring.cell(term.condition());
    OperandCells operand = operand(term.operand());
    int[] needed = wiring.inputsOf(term);
    int cell = wiring.allocate(List.of(term.type(), Type.BOOL));
    wiring.add(
        (run, feeds, options) ->
            new LatestValue(condition, operand, ready(run, feeds, needed), run, cell));
    return cell;
  }

  int slope(Term.Slope term) {
    OperandCells operand = operand(term.operand());
    int updated = wiring.cell(term.updated());
    int[] needed = wiring.inputsOf(term);
    int cell = wiring.allocate(List.of(Type.REAL, Type.BOOL));
    wiring.add(
        (run, feeds, options) ->
            new UpdateSlope(operand, updated, ready(run, feeds, needed), run, cell));
    return cell;
  }

  int updateTime(Term.UpdateTime term) {
    List<Integer> inputs = term.inputs().stream().map(input -> wiring.input(input.name())).toList();
    int cell = wiring.allocate(List.of(Type.INT));
    wiring.add((run, feeds, options) -> new LastUpdate(feeds, inputs, run, cell));
    return cell;
  }

  private OperandCells operand(Term term) {
    return new OperandCells(
        wiring.cell(term), TermPresence.flag(term).map(wiring::cell).orElse(OperandCells.ALWAYS));
  }

  int truth(Formula condition) {
    boolean dense =
        wiring.model.time() != SpecModel.Time.SAMPLES && !Trees.isPropositional(condition);
    Formula formula =
        NormalForm.of(dense ? DenseForm.of(condition, wiring.model) : condition, wiring.noValue);
    List<DenseLiteral> literals =
        dense ? DenseLiteral.in(List.of(formula), wiring.model) : List.of();
    LeafSlots slots = new LeafSlots();
    slots.addLeaves(formula);
    slots.addLiterals(literals);
    Routine leaves = Routine.ofKeys(slots.formulas(), wiring);
    int[] needed = wiring.inputsOf(new Term.Truth(condition));
    int cell = wiring.allocate(List.of(Type.BOOL));
    wiring.add(
        (run, feeds, options) ->
            dense
                ? new DenseTruth(
                    formula,
                    new LiteralSegments(literals, slots),
                    leaves.on(run),
                    ready(run, feeds, needed),
                    run,
                    cell)
                : new TruthStage(
                    leaves.on(run), slots.truth(formula), ready(run, feeds, needed), run, cell));
    return cell;
  }

  int fold(Term.Folded folded) {
    Formula formula = NormalForm.of(folded.condition(), wiring.noValue);
    LeafSlots slots = new LeafSlots();
    slots.addLeaves(formula);
    Routine leaves = Routine.ofKeys(slots.formulas(), wiring);
    int[] needed = wiring.inputsOf(folded);
    int cell = wiring.allocate(UserOperatorStage.CELLS);
    wiring.add(
        (run, feeds, options) ->
            new UserOperatorStage(
                folded, formula, leaves.on(run), slots, ready(run, feeds, needed), run, cell));
    return cell;
  }
}
