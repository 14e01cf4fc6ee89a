package dev.verge.signal;

import dev.verge.expression.Cells;
import dev.verge.expression.Evaluation;
import dev.verge.robustness.Keys;
import dev.verge.state.Channel;
import java.util.function.BooleanSupplier;

/** Puts in a cell whether a formula holds. One with past operators starts once {@code ready}. */
public record Truth(
    Evaluation leaves, Instant formula, BooleanSupplier ready, Cells cells, int cell)
    implements Stage {
  @Override
  public void sample(long time) {
    if (formula.remembers() && !ready.getAsBoolean()) {
      return;
    }
    leaves.run();
    formula.sample(time, leaves.lower(), leaves.upper());
    boolean truth = Keys.isTrue(formula.lower());
    cells.setReal(cell, truth ? 1 : Keys.isTrue(formula.upper()) ? Double.NaN : 0);
  }

  @Override
  public void advance(long time) {
    if (!formula.remembers()) {
      sample(time);
    }
  }

  @Override
  public void transfer(Channel channel) {
    formula.transfer(channel);
  }
}
