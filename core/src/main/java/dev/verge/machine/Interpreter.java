package dev.verge.machine;

import dev.verge.Type;
import dev.verge.expression.Evaluation;
import dev.verge.machine.Chart.Timer;
import dev.verge.machine.Reading.Cause;
import dev.verge.robustness.Keys;
import java.util.Arrays;

/**
 * Takes the steps of one instant in one reading. A step first picks its transitions, with every
 * guard seeing the same values, and then fires them. It visits only active states.
 */
final class Interpreter {
  /** The most raised events at one instant. */
  static final int MAX_STEPS = 100_000;

  private final Chart chart;
  private final Packed tables;
  private final int[] pool;
  private final int machines;
  private final Readings readings;
  private final Senses senses;
  private final Entries entries;

  private final int[] picked;
  private int picks;

  /** By region: whether its active state has a picked transition, and has not been left since. */
  private final boolean[] armed;

  private int doubts;
  private long now;

  /** Whether anything has changed since this was last cleared. */
  boolean moved;

  /** Whether an error state has been entered since this was last cleared. */
  boolean erred;

  Interpreter(Chart chart, Packed tables, Readings readings, Senses senses, Entries entries) {
    this.chart = chart;
    this.readings = readings;
    this.senses = senses;
    this.entries = entries;
    this.tables = tables;
    pool = tables.pool;
    machines = chart.machines().size();
    picked = new int[chart.regions().size()];
    armed = new boolean[picked.length];
  }

  /** Sets the variables and enters the initial states. */
  void start(Reading reading, long time) {
    now = time;
    moved = true;
    for (int machine = 0; machine < machines; machine++) {
      act(reading, tables.variables[machine]);
    }
    for (int machine = 0; machine < machines; machine++) {
      enter(reading, chart.regions().get(machine).initial(), 0, 0);
    }
  }

  /** Takes steps until no event is left, nor a timer that is due by {@code closed}. */
  void rest(Reading reading, long time, long closed) {
    now = time;
    while (reading.cause != Cause.NOTHING || findCause(reading, closed)) {
      if (reading.cause == Cause.EVENT && ++reading.steps > MAX_STEPS) {
        throw chart.fault(
            time,
            "a chain of events does not end: '%s' is still being raised after %d steps"
                .formatted(chart.events().get(reading.subject).name(), MAX_STEPS));
      }
      step(reading);
    }
    reading.steps = 0;
  }

  private boolean findCause(Reading reading, long closed) {
    int event;
    if (!reading.raised.isEmpty()) {
      event = (int) reading.raised.first();
      reading.raised.dropBefore(reading.raised.start() + 1);
    } else if (reading.timers.next() <= closed) {
      Timer timer = chart.timers().get(reading.timers.take());
      event = timer.event();
      reading.subject = timer.transition();
    } else {
      return false;
    }
    reading.cause = event == Chart.NONE ? Cause.TIMER : Cause.EVENT;
    if (event != Chart.NONE) {
      reading.subject = event;
      reading.cells.setFlag(chart.events().get(event).cell(), true);
    }
    return true;
  }

  private void step(Reading reading) {
    picks = 0;
    doubts = 0;
    if (reading.cause == Cause.TIMER) {
      pickIfEnabled(reading, reading.subject);
    } else {
      for (int machine = 0; machine < machines; machine++) {
        pickIn(reading, machine);
      }
    }
    // A transition that leaves its region would cancel those beside it, so it goes last.
    if (picks > 1) {
      firePicked(reading, true);
    }
    firePicked(reading, false);
    if (reading.cause == Cause.SAMPLE) {
      senses.clearEvents(reading.cells);
    } else if (reading.cause == Cause.EVENT) {
      reading.cells.setFlag(chart.events().get(reading.subject).cell(), false);
    }
    reading.cause = Cause.NOTHING;
    reading.chosen = 0;
  }

  /** Returns whether a transition was picked in the region, or in one inside it. */
  private boolean pickIn(Reading reading, int region) {
    int state = reading.active[region];
    int regions = tables.state(state, Packed.REGIONS);
    boolean inner = false;
    for (int at = regions + 1; at < pool[regions]; at++) {
      inner |= pickIn(reading, pool[at]);
    }
    if (inner) {
      return true;
    }
    int leaving = tables.state(state, Packed.TRANSITIONS);
    for (int at = leaving + 1; at < pool[leaving]; at++) {
      boolean concerned = reading.cause == Cause.SAMPLE || hears(pool[at], reading.subject);
      if (concerned && pickIfEnabled(reading, pool[at])) {
        return true;
      }
    }
    return false;
  }

  private boolean hears(int transition, int event) {
    int events = tables.transition(transition, Packed.EVENTS);
    return Arrays.binarySearch(pool, events + 1, pool[events], event) >= 0;
  }

  private boolean pickIfEnabled(Reading reading, int transition) {
    Evaluation guard = reading.routines.run(tables.transition(transition, Packed.GUARD));
    boolean enabled =
        Keys.isTrue(guard.lower()[0])
            || (Keys.isTrue(guard.upper()[0])
                && senses.have(chart.transitions().get(transition).inputs())
                && readings.choose(reading, doubts++));
    if (enabled) {
      picked[picks++] = transition;
      armed[tables.transition(transition, Packed.HOME)] = true;
    }
    return enabled;
  }

  private void firePicked(Reading reading, boolean onlyLocal) {
    for (int pick = 0; pick < picks; pick++) {
      int home = tables.transition(picked[pick], Packed.HOME);
      int path = tables.transition(picked[pick], Packed.PATH);
      int scope = tables.state(pool[path + 1], Packed.REGION);
      if (armed[home] && (scope == home || !onlyLocal)) {
        moved = true;
        leave(reading, scope);
        act(reading, tables.transition(picked[pick], Packed.ACTIONS));
        enter(reading, pool[path + 1], path + 2, pool[path]);
      }
    }
  }

  private void leave(Reading reading, int region) {
    int state = reading.active[region];
    int regions = tables.state(state, Packed.REGIONS);
    for (int at = regions + 1; at < pool[regions]; at++) {
      leave(reading, pool[at]);
    }
    act(reading, tables.state(state, Packed.EXIT));
    int timers = tables.state(state, Packed.TIMERS);
    for (int at = timers + 1; at < pool[timers]; at++) {
      reading.timers.stop(pool[at]);
    }
    reading.cells.setFlag(tables.state(state, Packed.CELL), false);
    entries.left(state);
    reading.active[region] = Chart.NONE;
    armed[region] = false;
  }

  /** Enters a state, and below it the rest of a path, which lies between two places in the pool. */
  private void enter(Reading reading, int state, int next, int end) {
    reading.active[tables.state(state, Packed.REGION)] = state;
    reading.cells.setFlag(tables.state(state, Packed.CELL), true);
    int violated = tables.state(state, Packed.VIOLATES);
    if (violated != Chart.NONE) {
      reading.failed[violated] = true;
      reading.errors[violated] = state;
      erred = true;
    }
    entries.entered(state, now);
    act(reading, tables.state(state, Packed.ENTRY));
    int regions = tables.state(state, Packed.REGIONS);
    for (int at = regions + 1; at < pool[regions]; at++) {
      if (next < end && tables.state(pool[next], Packed.REGION) == pool[at]) {
        enter(reading, pool[next], next + 1, end);
      } else {
        enter(reading, chart.regions().get(pool[at]).initial(), 0, 0);
      }
    }
  }

  private void act(Reading reading, int actions) {
    for (int at = actions + 1; at < pool[actions]; at += 2) {
      int index = pool[at + 1];
      switch (pool[at]) {
        case Packed.RAISE -> reading.raised.add(index);
        case Packed.START -> reading.timers.start(index, now + tables.delays[index]);
        default -> assign(reading, pool[at], index);
      }
    }
  }

  private static void assign(Reading reading, int cell, int routine) {
    Evaluation value = reading.routines.run(routine);
    if (reading.cells.type(cell) != Type.BOOL) {
      value.storeIn(cell);
    } else if (Keys.isTrue(value.lower()[0]) == Keys.isTrue(value.upper()[0])) {
      reading.cells.setFlag(cell, Keys.isTrue(value.lower()[0]));
    } else {
      reading.cells.forget(cell);
    }
  }
}
