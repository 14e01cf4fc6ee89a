package dev.verge.engine.probability.montecarlo;

import dev.verge.engine.probability.model.DelayedReading;
import dev.verge.engine.probability.model.SharedRows;
import dev.verge.engine.probability.model.SimulatedCells;
import java.util.List;

/** For each row of a recorded log, the earlier row that a {@link DelayedReading} reads. */
final class DelayedRows {
  final DelayedReading delay;

  /** By row; -1 where the log does not reach back so far. */
  final int[] earlier;

  /** By row, the input at that earlier row as recorded, and the delay's flag. */
  final double[] values;

  final double[] flags;

  /** The most rows that it looks back. */
  int reach;

  private DelayedRows(DelayedReading delay, int rows) {
    this.delay = delay;
    earlier = new int[rows];
    values = new double[rows];
    flags = new double[rows];
  }

  /** Those of all the delays, for so many rows. */
  static DelayedRows[] of(SharedRows recording, int rows) {
    List<DelayedReading> delays = recording.experiment.delays;
    DelayedRows[] all =
        delays.stream().map(it -> new DelayedRows(it, rows)).toArray(DelayedRows[]::new);
    SimulatedCells numbered = recording.newWorld();
    SimulatedCells recorded = recording.newWorld();
    for (int row = 0; row < rows && all.length > 0; row++) {
      DelayedReading.trace(delays, numbered, row, recording.offset + row, recording.times[row]);
      recorded.load(recording, row);
      recorded.remember(recording.offset + row, recording.times[row]);
      for (DelayedRows each : all) {
        each.earlier[row] = (int) each.delay.row(numbered);
        each.values[row] = recorded.cells.real(each.delay.cell());
        each.flags[row] = recorded.cells.real(each.delay.cell() + 1);
        each.reach = Math.max(each.reach, each.earlier[row] < 0 ? 0 : row - each.earlier[row]);
      }
    }
    return all;
  }

  /** Whether a source's errors go into it. */
  boolean reads(NoisyReadings readings) {
    return readings.source.input == delay.input();
  }
}
