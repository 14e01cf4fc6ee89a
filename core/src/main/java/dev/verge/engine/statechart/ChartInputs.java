package dev.verge.engine.statechart;

import dev.verge.engine.signal.InputState;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.statechart.Chart.Clock;
import dev.verge.engine.term.Cells;
import java.util.Objects;

/**
 * Copies the inputs that a chart reads into each configuration. A timer that is due before a sample
 * must see the old values, although the new ones have been set by the time that it fires.
 */
final class ChartInputs implements Stateful {
  private final int[] imported;
  private final int[] events;
  private final Clock[] clocks;
  private final Cells outside;
  private final InputState inputs;

  // Both as of the last sample taken: when each clock's input had a value, and the count of
  // samples.
  private final long[] renewed;
  private long samples;

  ChartInputs(Chart.Imports imports, Cells outside, InputState inputs) {
    this.outside = outside;
    this.inputs = inputs;
    imported = imports.cells();
    events = imports.events();
    clocks = imports.clocks().toArray(Clock[]::new);
    renewed = new long[clocks.length];
  }

  /** Moves on to the present sample. */
  void sample() {
    samples = inputs.samples();
    for (int index = 0; index < clocks.length; index++) {
      renewed[index] = inputs.lastTime(clocks[index].input());
    }
  }

  boolean hasSampled() {
    return samples > 0;
  }

  /** Whether these inputs have all had a value. */
  boolean have(int[] needed) {
    return inputs.start(needed) < samples;
  }

  void copyInto(Cells cells) {
    for (int cell : imported) {
      cells.words[cell] = outside.words[cell];
      cells.objects[cell] = outside.objects[cell];
    }
  }

  /** Whether a configuration has the present sample's values already. */
  boolean areIn(Cells cells) {
    for (int cell : imported) {
      if (cells.words[cell] != outside.words[cell]
          || !Objects.equals(cells.objects[cell], outside.objects[cell])) {
        return false;
      }
    }
    return true;
  }

  /** Whether every event is false in the present sample, as it is between samples. */
  boolean haveNoEvent() {
    for (int cell : events) {
      if (outside.real(cell) != 0) {
        return false;
      }
    }
    return true;
  }

  void clearEvents(Cells cells) {
    for (int cell : events) {
      cells.setFlag(cell, false);
    }
  }

  /** Ages and expires inputs up to an instant at or after the last sample. */
  void age(Cells cells, long time) {
    for (int index = 0; index < clocks.length; index++) {
      Clock clock = clocks[index];
      if (time - renewed[index] > clock.expires()) {
        cells.forget(clock.input());
      }
      if (clock.age() != Chart.NONE && !Double.isNaN(cells.real(clock.age()))) {
        cells.setReal(clock.age(), (time - renewed[index]) / 1e9);
      }
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    channel.passAll(renewed);
    samples = channel.pass(samples);
  }
}
