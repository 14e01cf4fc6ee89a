package dev.verge.dense;

import dev.verge.expression.Cells;
import dev.verge.expression.Evaluation;
import dev.verge.logic.Formula;
import dev.verge.signal.Stage;
import dev.verge.state.Channel;
import dev.verge.state.Twin;
import dev.verge.truth.Network;
import dev.verge.truth.Outlook;
import dev.verge.truth.Run;
import dev.verge.truth.Track;
import java.util.function.BooleanSupplier;

/** Puts in a cell whether a formula with past operators holds now. It starts once {@code ready}. */
public final class DenseTruth implements Stage {
  private final Evaluation leaves;
  private final Stretches stretches;
  private final Twin<Network> readings;
  private final BooleanSupplier ready;
  private final Cells cells;
  private final int cell;

  public DenseTruth(
      Formula formula,
      Stretches stretches,
      Evaluation leaves,
      BooleanSupplier ready,
      Cells cells,
      int cell) {
    this.leaves = leaves;
    this.stretches = stretches;
    this.ready = ready;
    this.cells = cells;
    this.cell = cell;
    readings = new Twin<>(() -> new DenseNetwork(formula, stretches));
  }

  @Override
  public void sample(long time) {
    if (!ready.getAsBoolean()) {
      return;
    }
    leaves.run();
    stretches.sample(time, leaves.lower(), leaves.upper());
    if (readings.forkIf(stretches.isDoubtful())) {
      add(readings.upper(), stretches.upper());
    }
    add(readings.lower(), stretches.lower());
    store();
  }

  private void add(Network network, long[] words) {
    network.add(stretches.cell(), stretches.cell(), words);
    network.keepOnly(stretches.cell(), Track.NOWHERE, Track.NOWHERE);
  }

  @Override
  public void advance(long time) {
    if (stretches.clock() >= 0 && stretches.advance(time)) {
      readings.lower().advance(stretches.cell());
      readings.upper().advance(stretches.cell());
      store();
    }
  }

  private void store() {
    boolean certain = holds(readings.lower(), Outlook.WORST);
    boolean possible = holds(readings.upper(), Outlook.BEST);
    cells.setReal(cell, certain ? 1 : possible ? Double.NaN : 0);
  }

  private boolean holds(Network network, Outlook outlook) {
    return Run.value(network.root().run(stretches.cell(), outlook));
  }

  @Override
  public void transfer(Channel channel) {
    stretches.transfer(channel);
    readings.transfer(channel);
  }
}
