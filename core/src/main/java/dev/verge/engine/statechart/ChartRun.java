package dev.verge.engine.statechart;

import dev.verge.Result;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * One run of a {@link Chart}: orders samples and timers, and shows the result in the plan's cells.
 * What it does depends on the samples alone, however often the clock is advanced between them.
 */
public final class ChartRun implements Stage {
  /** The most instants at which timers may fire while the clock makes one move. */
  public static final long MAX_TICKS = 50_000_000;

  private final Chart chart;
  private final int[] exports;
  private final Cells cells;
  private final ConfigurationSet configs;
  private final ChartInputs imports;
  private final StateEntries entries;
  private final ChartInterpreter interpreter;
  private final MachineStatus[] standings;

  /** When formulas last read its cells, and whether a timer has fired since. */
  private long seenAt = Long.MIN_VALUE;

  private boolean unseen;

  /** Whether the last sample enabled no transition, so that the same values again do nothing. */
  private boolean resting;

  private long nextTimer = TimerHeap.NEVER;

  /** {@code exports} are those of the chart's cells that something else reads. */
  ChartRun(
      Chart chart,
      PackedChart tables,
      RoutineSet code,
      int[] exports,
      Cells cells,
      InputState inputs) {
    this.chart = chart;
    this.exports = exports;
    this.cells = cells;
    configs = new ConfigurationSet(() -> new Configuration(chart, code));
    imports = new ChartInputs(chart.imports(), cells, inputs);
    entries = new StateEntries(chart, configs);
    interpreter = new ChartInterpreter(chart, tables, configs, imports, entries);
    standings = new MachineStatus[chart.machines().size()];
    Arrays.setAll(standings, machine -> new MachineStatus(chart, machine, configs, imports));
  }

  /** Fires the timers that are due earlier, then reads the sample. Those due now still wait. */
  @Override
  public void sample(long time) {
    if (resting && time <= nextTimer() && imports.areIn(configs.get(0).cells)) {
      imports.sample();
      show(time);
      return;
    }
    boolean first = !imports.hasSampled();
    fireTimers(time - 1);
    imports.sample();
    if (first) {
      Configuration config = configs.get(0);
      imports.copyInto(config.cells);
      imports.clearEvents(config.cells);
      interpreter.start(config, time);
      settle(time, time - 1);
    }
    for (int index = 0; index < configs.size(); index++) {
      imports.copyInto(configs.get(index).cells);
      configs.get(index).cause = Configuration.Cause.SAMPLE;
    }
    boolean alone = configs.size() == 1 && imports.haveNoEvent();
    settle(time, time - 1);
    resting = alone && interpreter.idle;
    show(time);
  }

  @Override
  public void skip(long time) {
    fireTimers(time - 1);
    show(time);
  }

  /** There is a sample only so that formulas see what the timers up to its instant do. */
  public void showTimers(long time) {
    fireTimers(time);
    show(time);
  }

  private void show(long time) {
    publish();
    seenAt = time;
    unseen = false;
  }

  /**
   * When formulas next need such a sample: at the next timer or, if that fires just after a sample
   * of the same instant, 1 ns later. The largest long if none is running.
   */
  public long nextShowing() {
    return unseen ? seenAt + 1 : Math.max(nextTimer(), seenAt + 1);
  }

  @Override
  public void advance(long time) {
    fireTimers(time);
    publish();
  }

  private void fireTimers(long closed) {
    long ticks = 0;
    for (long due = nextTimer(); due <= closed && due != TimerHeap.NEVER; due = nextTimer()) {
      if (++ticks > MAX_TICKS) {
        throw chart.fault(due, "timers fired more than " + MAX_TICKS + " times without a sample");
      }
      for (int index = 0; index < configs.size(); index++) {
        imports.age(configs.get(index).cells, due);
      }
      settle(due, due);
      resting = false;
      unseen = true;
    }
  }

  /** Brings every configuration to rest, those that split off on the way included. */
  private void settle(long time, long closed) {
    try {
      for (int index = 0; index < configs.size(); index++) {
        interpreter.rest(configs.get(index), time, closed);
      }
    } catch (ArithmeticException e) {
      throw chart.fault(time, "arithmetic overflow: a value needs more bits than its type has");
    }
    if (interpreter.erred) {
      interpreter.erred = false;
      for (MachineStatus standing : standings) {
        standing.review(time);
      }
    }
    if (configs.size() != 1) {
      configs.join();
      entries.review(time);
      interpreter.moved = true;
    }
    nextTimer = configs.nextTimer();
  }

  private void publish() {
    if (interpreter.moved) {
      interpreter.moved = false;
      for (int cell : exports) {
        configs.publish(cell, cells);
      }
    }
  }

  /** When the next timer is due; the largest long if none is running. */
  public long nextTimer() {
    return nextTimer;
  }

  public Chart chart() {
    return chart;
  }

  public MachineStatus standing(int machine) {
    return standings[machine];
  }

  /** Each machine's result, by name. */
  public Map<String, Result> results() {
    Map<String, Result> results = new HashMap<>();
    for (int machine = 0; machine < standings.length; machine++) {
      results.put(chart.machines().get(machine).name(), standings[machine].result());
    }
    return results;
  }

  /** Has {@link #deliver} call the handler with the time of each entry into a state. */
  public void onEnter(int state, LongConsumer handler) {
    entries.listen(state, handler);
  }

  /** Calls the handlers of the states entered since the last call. */
  public void deliver() {
    entries.deliver();
  }

  @Override
  public void transfer(StateChannel channel) {
    configs.transfer(channel);
    imports.transfer(channel);
    for (MachineStatus standing : standings) {
      standing.transfer(channel);
    }
    if (channel.version() < 2) {
      seenAt = Long.MIN_VALUE;
      unseen = false;
    } else {
      seenAt = channel.pass(seenAt);
      unseen = channel.pass(unseen);
    }
    resting = false;
    nextTimer = configs.nextTimer();
    entries.restored();
  }
}
