package dev.verge.engine.statechart;

import dev.verge.Type;
import dev.verge.engine.statechart.Chart.Timer;
import dev.verge.engine.statechart.Configuration.Cause;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import java.util.Arrays;

/**
 * Takes the steps of one instant in one configuration. A step first picks its transitions, with
 * every guard seeing the same values, and then fires them. It visits only active states.
 */
final class ChartInterpreter {
  /** The most raised events at one instant. */
  static final int MAX_STEPS = 100_000;

  private final Chart chart;
  private final PackedChart tables;
  private final int[] pool;
  private final int machines;
  private final ConfigurationSet configs;
  private final ChartInputs imports;
  private final StateEntries entries;

  private final int[] picked;
  private int picks;

  /** By region: whether its active state has a picked transition, and has not been left since. */
  private final boolean[] armed;

  private int doubts;
  private long now;

  /** Whether anything has changed since this was last cleared. */
  boolean moved;

  /** Whether every guard was certainly false in the last step, and that was for a sample. */
  boolean idle;

  /** Whether an error state has been entered since this was last cleared. */
  boolean erred;

  ChartInterpreter(
      Chart chart,
      PackedChart tables,
      ConfigurationSet configs,
      ChartInputs imports,
      StateEntries entries) {
    this.chart = chart;
    this.configs = configs;
    this.imports = imports;
    this.entries = entries;
    this.tables = tables;
    pool = tables.pool;
    machines = chart.machines().size();
    picked = new int[chart.regions().size()];
    armed = new boolean[picked.length];
  }

  /** Sets the variables and enters the initial states. */
  void start(Configuration config, long time) {
    now = time;
    moved = true;
    for (int machine = 0; machine < machines; machine++) {
      act(config, tables.variables[machine]);
    }
    for (int machine = 0; machine < machines; machine++) {
      enter(config, chart.regions().get(machine).initial(), 0, 0);
    }
  }

  /** Takes steps until no event is left, nor a timer that is due by {@code closed}. */
  void rest(Configuration config, long time, long closed) {
    now = time;
    while (config.cause != Cause.NOTHING || findCause(config, closed)) {
      if (config.cause == Cause.EVENT && ++config.steps > MAX_STEPS) {
        throw chart.fault(
            time,
            "a chain of events does not end: '%s' is still being raised after %d steps"
                .formatted(chart.events().get(config.subject).name(), MAX_STEPS));
      }
      step(config);
    }
    config.steps = 0;
  }

  private boolean findCause(Configuration config, long closed) {
    int event;
    if (!config.raised.isEmpty()) {
      event = (int) config.raised.first();
      config.raised.dropBefore(config.raised.start() + 1);
    } else if (config.timers.next() <= closed) {
      Timer timer = chart.timers().get(config.timers.take());
      event = timer.event();
      config.subject = timer.transition();
    } else {
      return false;
    }
    config.cause = event == Chart.NONE ? Cause.TIMER : Cause.EVENT;
    if (event != Chart.NONE) {
      config.subject = event;
      config.cells.setFlag(chart.events().get(event).cell(), true);
    }
    return true;
  }

  private void step(Configuration config) {
    picks = 0;
    doubts = 0;
    idle = config.cause == Cause.SAMPLE;
    if (config.cause == Cause.TIMER) {
      pickIfEnabled(config, config.subject);
    } else {
      for (int machine = 0; machine < machines; machine++) {
        pickIn(config, machine);
      }
    }
    // A transition that leaves its region would cancel those beside it, so it goes last.
    if (picks > 1) {
      firePicked(config, true);
    }
    firePicked(config, false);
    if (config.cause == Cause.SAMPLE) {
      imports.clearEvents(config.cells);
    } else if (config.cause == Cause.EVENT) {
      config.cells.setFlag(chart.events().get(config.subject).cell(), false);
    }
    config.cause = Cause.NOTHING;
    config.chosen = 0;
  }

  /** Returns whether a transition was picked in the region, or in one inside it. */
  private boolean pickIn(Configuration config, int region) {
    int state = config.active[region];
    int regions = tables.state(state, PackedChart.REGIONS);
    boolean inner = false;
    for (int at = regions + 1; at < pool[regions]; at++) {
      inner |= pickIn(config, pool[at]);
    }
    if (inner) {
      return true;
    }
    int leaving = tables.state(state, PackedChart.TRANSITIONS);
    for (int at = leaving + 1; at < pool[leaving]; at++) {
      boolean concerned = config.cause == Cause.SAMPLE || hears(pool[at], config.subject);
      if (concerned && pickIfEnabled(config, pool[at])) {
        return true;
      }
    }
    return false;
  }

  private boolean hears(int transition, int event) {
    int events = tables.transition(transition, PackedChart.EVENTS);
    return Arrays.binarySearch(pool, events + 1, pool[events], event) >= 0;
  }

  private boolean pickIfEnabled(Configuration config, int transition) {
    RoutineEvaluation guard = config.routines.run(tables.transition(transition, PackedChart.GUARD));
    boolean enabled =
        RobustnessBits.isTrue(guard.lower()[0])
            || (RobustnessBits.isTrue(guard.upper()[0])
                && imports.have(chart.transitions().get(transition).inputs())
                && configs.choose(config, doubts++));
    idle &= !RobustnessBits.isTrue(guard.upper()[0]);
    if (enabled) {
      picked[picks++] = transition;
      armed[tables.transition(transition, PackedChart.HOME)] = true;
    }
    return enabled;
  }

  private void firePicked(Configuration config, boolean onlyLocal) {
    for (int pick = 0; pick < picks; pick++) {
      int home = tables.transition(picked[pick], PackedChart.HOME);
      int path = tables.transition(picked[pick], PackedChart.PATH);
      int scope = tables.state(pool[path + 1], PackedChart.REGION);
      if (armed[home] && (scope == home || !onlyLocal)) {
        moved = true;
        leave(config, scope);
        act(config, tables.transition(picked[pick], PackedChart.ACTIONS));
        enter(config, pool[path + 1], path + 2, pool[path]);
      }
    }
  }

  private void leave(Configuration config, int region) {
    int state = config.active[region];
    int regions = tables.state(state, PackedChart.REGIONS);
    for (int at = regions + 1; at < pool[regions]; at++) {
      leave(config, pool[at]);
    }
    act(config, tables.state(state, PackedChart.EXIT));
    int timers = tables.state(state, PackedChart.TIMERS);
    for (int at = timers + 1; at < pool[timers]; at++) {
      config.timers.stop(pool[at]);
    }
    config.cells.setFlag(tables.state(state, PackedChart.CELL), false);
    entries.left(state);
    config.active[region] = Chart.NONE;
    armed[region] = false;
  }

  /** Enters a state, and below it the rest of a path, which lies between two places in the pool. */
  private void enter(Configuration config, int state, int next, int end) {
    config.active[tables.state(state, PackedChart.REGION)] = state;
    config.cells.setFlag(tables.state(state, PackedChart.CELL), true);
    int violated = tables.state(state, PackedChart.VIOLATES);
    if (violated != Chart.NONE) {
      config.failed[violated] = true;
      config.errors[violated] = state;
      erred = true;
    }
    entries.entered(state, now);
    act(config, tables.state(state, PackedChart.ENTRY));
    int regions = tables.state(state, PackedChart.REGIONS);
    for (int at = regions + 1; at < pool[regions]; at++) {
      if (next < end && tables.state(pool[next], PackedChart.REGION) == pool[at]) {
        enter(config, pool[next], next + 1, end);
      } else {
        enter(config, chart.regions().get(pool[at]).initial(), 0, 0);
      }
    }
  }

  private void act(Configuration config, int actions) {
    for (int at = actions + 1; at < pool[actions]; at += 2) {
      int index = pool[at + 1];
      switch (pool[at]) {
        case PackedChart.RAISE -> config.raised.add(index);
        case PackedChart.START -> config.timers.start(index, now + tables.delays[index]);
        default -> assign(config, pool[at], index);
      }
    }
  }

  private static void assign(Configuration config, int cell, int routine) {
    RoutineEvaluation value = config.routines.run(routine);
    if (config.cells.type(cell) != Type.BOOL) {
      value.storeIn(cell);
    } else if (RobustnessBits.isTrue(value.lower()[0]) == RobustnessBits.isTrue(value.upper()[0])) {
      config.cells.setFlag(cell, RobustnessBits.isTrue(value.lower()[0]));
    } else {
      config.cells.forget(cell);
    }
  }
}
