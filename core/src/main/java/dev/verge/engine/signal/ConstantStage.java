package dev.verge.engine.signal;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.Cells;

/** Keeps one real in a cell for a whole run. */
public record ConstantStage(Cells cells, int cell, double value) implements ColumnStage {
  @Override
  public void sample(long time) {
    cells.setReal(cell, value);
  }

  @Override
  public int[] writes() {
    return new int[] {cell};
  }

  @Override
  public void sample(CellColumns columns) {
    cells.setReal(cell, value);
    columns.fill(cell, 0, columns.size());
  }

  @Override
  public void advance(long time) {
    sample(time);
  }

  @Override
  public void transfer(StateChannel channel) {}
}
