package dev.verge.machine;

import dev.verge.Type;
import dev.verge.expression.Evaluation;
import dev.verge.machine.Chart.Action;
import dev.verge.machine.Chart.Assign;
import dev.verge.machine.Chart.Raise;
import dev.verge.machine.Chart.Start;
import dev.verge.machine.Chart.State;
import dev.verge.machine.Chart.Timer;
import dev.verge.machine.Chart.Transition;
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

  private static final int[] NO_PATH = {};

  private final Chart chart;
  private final State[] states;
  private final Transition[] transitions;
  private final Timer[] timers;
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

  Interpreter(Chart chart, Readings readings, Senses senses, Entries entries) {
    this.chart = chart;
    this.readings = readings;
    this.senses = senses;
    this.entries = entries;
    states = chart.states().toArray(State[]::new);
    transitions = chart.transitions().toArray(Transition[]::new);
    timers = chart.timers().toArray(Timer[]::new);
    machines = chart.machines().size();
    picked = new int[chart.regions().size()];
    armed = new boolean[picked.length];
  }

  /** Sets the variables and enters the initial states. */
  void start(Reading reading, long time) {
    now = time;
    moved = true;
    for (int machine = 0; machine < machines; machine++) {
      act(reading, chart.machines().get(machine).variables());
    }
    for (int machine = 0; machine < machines; machine++) {
      enter(reading, chart.regions().get(machine).initial(), NO_PATH, 0);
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
      Timer timer = timers[reading.timers.take()];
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
    State state = states[reading.active[region]];
    boolean inner = false;
    for (int child : state.regions()) {
      inner |= pickIn(reading, child);
    }
    if (inner) {
      return true;
    }
    for (int transition : state.transitions()) {
      boolean concerned =
          reading.cause == Cause.SAMPLE
              || Arrays.binarySearch(transitions[transition].events(), reading.subject) >= 0;
      if (concerned && pickIfEnabled(reading, transition)) {
        return true;
      }
    }
    return false;
  }

  private boolean pickIfEnabled(Reading reading, int index) {
    Transition transition = transitions[index];
    Evaluation guard = reading.routines.run(transition.guard());
    boolean enabled =
        Keys.isTrue(guard.lower()[0])
            || (Keys.isTrue(guard.upper()[0])
                && senses.have(transition.inputs())
                && readings.choose(reading, doubts++));
    if (enabled) {
      picked[picks++] = index;
      armed[states[transition.source()].region()] = true;
    }
    return enabled;
  }

  private void firePicked(Reading reading, boolean onlyLocal) {
    for (int pick = 0; pick < picks; pick++) {
      Transition transition = transitions[picked[pick]];
      int home = states[transition.source()].region();
      int scope = states[transition.path()[0]].region();
      if (armed[home] && (scope == home || !onlyLocal)) {
        moved = true;
        leave(reading, scope);
        act(reading, transition.actions());
        enter(reading, transition.path()[0], transition.path(), 1);
      }
    }
  }

  private void leave(Reading reading, int region) {
    State state = states[reading.active[region]];
    for (int child : state.regions()) {
      leave(reading, child);
    }
    act(reading, state.exit());
    for (int timer : state.timers()) {
      reading.timers.stop(timer);
    }
    reading.cells.setFlag(state.cell(), false);
    entries.left(reading.active[region]);
    reading.active[region] = Chart.NONE;
    armed[region] = false;
  }

  /** Enters a state, and below it the path from {@code next} on. */
  private void enter(Reading reading, int index, int[] path, int next) {
    State state = states[index];
    reading.active[state.region()] = index;
    reading.cells.setFlag(state.cell(), true);
    if (state.error()) {
      reading.failed[state.machine()] = true;
      reading.errors[state.machine()] = index;
      erred = true;
    }
    entries.entered(index, now);
    act(reading, state.entry());
    for (int child : state.regions()) {
      if (next < path.length && states[path[next]].region() == child) {
        enter(reading, path[next], path, next + 1);
      } else {
        enter(reading, chart.regions().get(child).initial(), NO_PATH, 0);
      }
    }
  }

  private void act(Reading reading, Action[] actions) {
    for (Action action : actions) {
      if (action instanceof Assign assign) {
        assign(reading, assign);
      } else if (action instanceof Raise raise) {
        reading.raised.add(raise.event());
      } else if (action instanceof Start start) {
        reading.timers.start(start.timer(), now + timers[start.timer()].nanos());
      }
    }
  }

  private static void assign(Reading reading, Assign assign) {
    Evaluation value = reading.routines.run(assign.routine());
    if (reading.cells.type(assign.cell()) != Type.BOOL) {
      value.storeIn(assign.cell());
    } else if (Keys.isTrue(value.lower()[0]) == Keys.isTrue(value.upper()[0])) {
      reading.cells.setFlag(assign.cell(), Keys.isTrue(value.lower()[0]));
    } else {
      reading.cells.forget(assign.cell());
    }
  }
}
