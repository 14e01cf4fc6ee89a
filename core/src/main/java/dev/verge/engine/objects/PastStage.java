package dev.verge.engine.objects;

import dev.verge.engine.signal.PastFormulaValue;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import java.util.function.BooleanSupplier;

/** Puts a formula with past operators in the {@link GradedCells}. It starts once {@code ready}. */
public record PastStage(
    RoutineEvaluation leaves,
    PastFormulaValue formula,
    BooleanSupplier ready,
    Cells cells,
    int cell)
    implements Stage {
  public PastStage {
    cells.setGraded(cell, RobustnessBits.FALSE, RobustnessBits.TRUE);
  }

  @Override
  public void sample(long time) {
    if (ready.getAsBoolean()) {
      leaves.run();
      formula.sample(time, leaves.lower(), leaves.upper());
      cells.setGraded(cell, formula.lower(), formula.upper());
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    formula.transfer(channel);
  }
}
