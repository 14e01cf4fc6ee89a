package dev.verge.engine.window.live;

import dev.verge.VergeException;
import dev.verge.engine.state.Snapshot;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.window.CircuitBuilder;
import dev.verge.engine.window.ColumnReader;
import dev.verge.engine.window.WindowCircuit;
import dev.verge.lang.logic.Formula;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Runs formulas on the columns that checks use, a row at a time. It is several times slower than
 * generated code. It serves formulas that are too large for one method, and the rest of a run that
 * was restored from a snapshot of version 1, which holds these columns.
 */
final class CircuitKernel extends WindowKernel {
  private final WindowCircuit[] circuits;
  private final boolean isSeries;

  CircuitKernel(List<Formula> formulas, ToIntFunction<Formula> slots, boolean isSeries) {
    this.isSeries = isSeries;
    circuits =
        formulas.stream()
            .map(formula -> CircuitBuilder.robustness(slots).taps(List.of(formula)).build())
            .toArray(WindowCircuit[]::new);
  }

  @Override
  public void sample(long time, long closed, long[] leaves) {
    for (WindowCircuit circuit : circuits) {
      circuit.add(time, closed, leaves);
    }
    if (!isSeries) {
      value = circuits[0].tap(0).peek(0);
      second = circuits[circuits.length - 1].tap(0).peek(0);
      for (WindowCircuit circuit : circuits) {
        circuit.tap(0).take(1);
      }
    } else {
      deliver();
    }
  }

  @Override
  void advance(long closed) {
    if (closed == ENDED) {
      circuits[0].finish();
    } else {
      circuits[0].advance(closed);
    }
    deliver();
  }

  private void deliver() {
    for (ColumnReader values = circuits[0].tap(0); values.available() > 0; ) {
      long time = values.time(0);
      long robustness = values.peek(0);
      values.take(1);
      deliver(time, robustness);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    circuits[0].transfer(channel);
    if (channel.version() >= 2 && channel.pass(circuits.length > 1)) {
      circuits[1].transfer(channel);
    } else if (circuits.length > 1) {
      adoptWindows();
    }
  }

  /** Version 1 had no margin, which goes on from the body's windows if it has the same. */
  private void adoptWindows() {
    try {
      Snapshot.restore(Snapshot.save(circuits[0], 0), circuits[1], 0);
    } catch (VergeException hasOtherWindows) {
      return;
    }
  }
}
