package dev.verge.lang.logic;

import java.util.Set;

/**
 * Why the clock makes samples of its own for a requirement. The first three sets hold names of
 * inputs.
 *
 * @param expiring those with {@code expires}
 * @param aged those under {@code age}
 * @param recalledEvents the events under a past window, as in {@code O[0, 1s] beat}
 * @param timedMachines the machines whose states or variables it reads, and which timers can move
 * @param onlyEvents whether it reads only events and does not look back, and so is checked from the
 *     start of the recording
 */
public record SilenceCauses(
    Set<String> expiring,
    Set<String> aged,
    Set<String> recalledEvents,
    Set<String> timedMachines,
    boolean onlyEvents) {

  public boolean isEmpty() {
    return expiring.isEmpty()
        && aged.isEmpty()
        && recalledEvents.isEmpty()
        && timedMachines.isEmpty()
        && !onlyEvents;
  }

  /** The same, where no formula reads a machine. */
  public SilenceCauses withoutTimers() {
    return new SilenceCauses(expiring, aged, recalledEvents, Set.of(), onlyEvents);
  }

  /** Those that matter in a run that is one table, whose first row is the recording's start. */
  public SilenceCauses inOneTable() {
    return new SilenceCauses(expiring, aged, recalledEvents, timedMachines, false);
  }
}
