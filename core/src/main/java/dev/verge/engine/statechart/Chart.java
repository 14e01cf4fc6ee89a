package dev.verge.engine.statechart;

import dev.verge.VergeException;
import dev.verge.engine.term.Routine;
import dev.verge.lang.text.Spelling;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Machines that run together, because they share events or read one another, as flat tables.
 * Everything refers to everything else by index, and no array is written after compilation.
 *
 * <p>Routines read the plan's cells. The chart owns a Boolean cell for each state and each event,
 * and a cell for each variable; it reads the others that {@code imports} lists.
 *
 * @param regions region {@code i} is the top of machine {@code i}; nested regions follow
 * @param timers in the order in which they fire when due at the same instant
 * @param routines each has one result: a robustness, or the value for a cell that is not Boolean
 */
@SuppressWarnings("ArrayRecordComponent")
public record Chart(
    List<Member> machines,
    List<State> states,
    List<Region> regions,
    List<Transition> transitions,
    List<Timer> timers,
    List<Event> events,
    List<Routine> routines,
    Imports imports) {
  /** Stands for an index where there is none. */
  public static final int NONE = -1;

  /**
   * One machine.
   *
   * @param variables their first assignments, in order
   * @param inputs it has no verdict but {@code violated} until these have all had a value
   * @param deadlines the timers that can lead it to an error state with no further sample
   */
  public record Member(String name, Assign[] variables, int[] inputs, int[] deadlines) {}

  /**
   * One state.
   *
   * @param regions those inside it, which are all active while it is
   * @param transitions those that leave it without a timer, in order of priority
   * @param timers those that stop when it is left
   * @param entry its actions, those that start its timers included
   */
  public record State(
      String name,
      int machine,
      int region,
      boolean error,
      int cell,
      int[] regions,
      int[] transitions,
      int[] timers,
      Action[] entry,
      Action[] exit) {}

  /** States of which one is active while the {@code parent} state is, or always if it has none. */
  public record Region(int parent, int initial) {}

  /**
   * One transition. It leaves the active state of the region that holds {@code path[0]}, acts, and
   * enters the path. Regions that the path does not pass through enter their initial states.
   *
   * @param guard a routine
   * @param events the raised events that the guard mentions, and on which it is tried
   * @param inputs an unknown guard counts as false until these have all had a value
   * @param path nested states, outermost first, that end with the target
   */
  public record Transition(
      int source, int guard, int[] events, int[] inputs, Action[] actions, int[] path) {}

  /** After its delay, a timer either tries a transition or raises an event. */
  public record Timer(long nanos, int transition, int event) {}

  /** An event that actions raise. Its cell is true during its own step. */
  public record Event(String name, int cell) {}

  /** One step of an entry, an exit or a transition. */
  public sealed interface Action {}

  /** Puts a routine's result in a variable's cell. */
  public record Assign(int cell, int routine) implements Action {}

  /** Queues an event for a step of its own. */
  public record Raise(int event) implements Action {}

  /** Starts a timer. */
  public record Start(int timer) implements Action {}

  /**
   * What routines read from outside the chart. Between samples it keeps the last sample's value,
   * apart from events and clocks.
   *
   * @param events the cells among them that are false outside the sample's own step
   */
  public record Imports(int[] cells, int[] events, List<Clock> clocks) {}

  /**
   * An input that changes with time alone.
   *
   * @param expires how long its value holds
   * @param age the cell of its {@code age}, if a routine reads that
   */
  public record Clock(int input, long expires, int age) {}

  /** An error in a run, at an instant. */
  VergeException fault(long time, String cause) {
    String names =
        machines.stream().map(it -> "'" + it.name + "'").collect(Collectors.joining(", "));
    return new VergeException(
        "in the machine%s %s at time %s: %s"
            .formatted(machines.size() == 1 ? "" : "s", names, Spelling.seconds(time), cause));
  }
}
