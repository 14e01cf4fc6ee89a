package dev.verge.engine.signal;

import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.CircuitBounds;
import dev.verge.engine.window.CircuitBuilder;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;

/**
 * Puts in a cell whether a user's temporal operator holds, and in the next two the lower and upper
 * bound of its robustness. It starts once {@code ready}.
 */
public final class UserOperatorStage implements ColumnStage {
  /** The types of its cells. */
  public static final List<Type> CELLS = List.of(Type.BOOL, Type.INT, Type.INT);

  private final Term.Folded term;
  private final RoutineEvaluation leaves;
  private final CircuitBounds bounds;
  private final BooleanSupplier ready;
  private final Cells cells;
  private final int cell;

  /**
   * {@code condition} is the term's, in normal form, and {@code leaves} gives its robustness values
   * by slot.
   */
  public UserOperatorStage(
      Term.Folded term,
      Formula condition,
      RoutineEvaluation leaves,
      ToIntFunction<Formula> slots,
      BooleanSupplier ready,
      Cells cells,
      int cell) {
    this.term = term;
    this.leaves = leaves;
    this.ready = ready;
    this.cells = cells;
    this.cell = cell;
    bounds =
        new CircuitBounds(
            () ->
                CircuitBuilder.robustness(slots)
                    .tapFold(term.fold(), term.window(), condition)
                    .build());
    cells.setGraded(cell, RobustnessBits.FALSE, RobustnessBits.TRUE);
  }

  @Override
  public void sample(long time) {
    if (!ready.getAsBoolean()) {
      return;
    }
    leaves.run();
    try {
      bounds.add(time, time, leaves.lower(), leaves.upper());
    } catch (RuntimeException e) {
      throw term.operator().failure(e);
    }
    long lower = known(bounds.lower().tap(0).peek(0), RobustnessBits.FALSE);
    long upper = known(bounds.upper().tap(0).peek(0), RobustnessBits.TRUE);
    bounds.take(0, 1);
    if (lower > upper) {
      throw new VergeException(
          "the operator '"
              + term.operator().name()
              + "' is not monotone: the best reading of missing data gave "
              + RobustnessBits.robustness(upper)
              + ", and the worst "
              + RobustnessBits.robustness(lower));
    }
    cells.setGraded(cell, lower, upper);
  }

  @Override
  public int[] writes() {
    return new int[] {cell, cell + 1, cell + 2};
  }

  private static long known(long key, long otherwise) {
    return Double.isNaN(RobustnessBits.robustness(key)) ? otherwise : key;
  }

  @Override
  public void transfer(StateChannel channel) {
    bounds.transfer(channel);
  }
}
