package dev.verge.logic;

import dev.verge.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * A statechart. Its parts refer to one another by index. Guards and assigned values have no
 * temporal operator.
 *
 * @param states each after the state that holds it; their names are unique in the machine
 * @param regions the first is the machine's top
 * @param transitions in the order written
 */
public record Machine(
    String name,
    List<Variable> variables,
    List<State> states,
    List<Region> regions,
    List<Transition> transitions) {
  /** The parent of the top region. */
  public static final int TOP = -1;

  /** A variable, with a first value that is constant. Its type is not {@code EVENT}. */
  public record Variable(String name, Type type, Term initial) {}

  /**
   * One state.
   *
   * @param region the one that holds it
   * @param regions those inside it, in the order written: none, one, or several in parallel
   * @param exit none of these is a delayed raise
   */
  public record State(
      String name,
      int region,
      boolean error,
      List<Integer> regions,
      List<Action> entry,
      List<Action> exit) {}

  /** States of which one is active while the {@code parent} state is. */
  public record Region(int parent, int initial) {}

  /**
   * A transition. It may cross levels, but never joins two parallel regions.
   *
   * @param after a positive delay in nanoseconds from entering the source, if it waits for a timer
   */
  public record Transition(
      int from, int to, Formula guard, OptionalLong after, List<Action> actions) {}

  /** One step of an entry, an exit or a transition. */
  public sealed interface Action {}

  /** Gives a variable a value of its own type. */
  public record Assign(int variable, Term value) implements Action {}

  /** Raises an event, at once or after a positive delay in nanoseconds. */
  public record Raise(String event, OptionalLong after) implements Action {}

  /** The guards, as {@link Term.Truth}, and the assigned values: all that the machine reads. */
  public List<Term> terms() {
    List<Term> terms = new ArrayList<>();
    List<Action> actions = new ArrayList<>();
    for (Transition transition : transitions) {
      terms.add(new Term.Truth(transition.guard));
      actions.addAll(transition.actions);
    }
    for (State state : states) {
      actions.addAll(state.entry);
      actions.addAll(state.exit);
    }
    for (Action action : actions) {
      if (action instanceof Assign assign) {
        terms.add(assign.value);
      }
    }
    return terms;
  }
}
