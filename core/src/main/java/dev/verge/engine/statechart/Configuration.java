package dev.verge.engine.statechart;

import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineSet;
import java.util.Arrays;
import java.util.Objects;

/**
 * A configuration of a chart: its active states, variables and timers. Missing data can leave
 * several possible.
 */
final class Configuration implements Stateful {
  /** What a step responds to. */
  enum Cause {
    NOTHING,
    SAMPLE,
    EVENT,
    TIMER
  }

  final Cells cells;
  final RoutineSet.Runner routines;

  /** Each region's active state, or {@link Chart#NONE}. */
  final int[] active;

  final TimerHeap timers;

  /** Whether each machine has ever entered an error state. */
  final boolean[] failed;

  // The rest matters only within an instant.

  /** The last error state that each machine entered at this instant, or {@link Chart#NONE}. */
  final int[] errors;

  final LongQueue raised = new LongQueue();
  Cause cause = Cause.NOTHING;

  /** The event, or the timer's transition, that is the cause. */
  int subject;

  /** How the first so many unknown guards of this step are to be read, a bit each. */
  long choices;

  int chosen;
  int steps;
  long fingerprint;

  private final int[] variables;

  Configuration(Chart chart, RoutineSet code) {
    routines = code.newRunner();
    cells = routines.cells();
    active = new int[chart.regions().size()];
    timers = new TimerHeap(chart.timers().size());
    failed = new boolean[chart.machines().size()];
    errors = new int[failed.length];
    variables =
        chart.machines().stream()
            .flatMap(machine -> Arrays.stream(machine.variables()))
            .mapToInt(Chart.Assign::cell)
            .toArray();
    Arrays.fill(active, Chart.NONE);
    Arrays.fill(errors, Chart.NONE);
    chart.states().forEach(state -> cells.setFlag(state.cell(), false));
    chart.events().forEach(event -> cells.setFlag(event.cell(), false));
  }

  /** Becomes a copy of a configuration that is about to take a step. */
  void copyFrom(Configuration other) {
    System.arraycopy(other.cells.words, 0, cells.words, 0, cells.words.length);
    System.arraycopy(other.cells.objects, 0, cells.objects, 0, cells.objects.length);
    System.arraycopy(other.active, 0, active, 0, active.length);
    System.arraycopy(other.failed, 0, failed, 0, failed.length);
    System.arraycopy(other.errors, 0, errors, 0, errors.length);
    timers.copyFrom(other.timers);
    raised.dropBefore(raised.end());
    for (long index = other.raised.start(); index < other.raised.end(); index++) {
      raised.add(other.raised.get(index));
    }
    cause = other.cause;
    subject = other.subject;
    steps = other.steps;
  }

  void takeFingerprint() {
    fingerprint = timers.fingerprint() + Arrays.hashCode(active);
    for (int cell : variables) {
      fingerprint = 31 * fingerprint + cells.words[cell];
    }
  }

  /** Whether two configurations at rest, with fresh fingerprints, have the same future. */
  boolean agreesWith(Configuration other) {
    if (fingerprint != other.fingerprint) {
      return false;
    }
    for (int cell : variables) {
      if (!agreesOn(cell, other)) {
        return false;
      }
    }
    return Arrays.equals(active, other.active)
        && Arrays.equals(failed, other.failed)
        && timers.agreesWith(other.timers);
  }

  boolean agreesOn(int cell, Configuration other) {
    return cells.words[cell] == other.cells.words[cell]
        && Objects.equals(cells.objects[cell], other.cells.objects[cell]);
  }

  @Override
  public void transfer(StateChannel channel) {
    routines.transfer(channel);
    timers.transfer(channel);
    for (int region = 0; region < active.length; region++) {
      active[region] = channel.pass(active[region]);
    }
    for (int machine = 0; machine < failed.length; machine++) {
      failed[machine] = channel.pass(failed[machine]);
    }
    // An error may have cut an instant short.
    Arrays.fill(errors, Chart.NONE);
    raised.dropBefore(raised.end());
    cause = Cause.NOTHING;
    chosen = 0;
    steps = 0;
  }
}
