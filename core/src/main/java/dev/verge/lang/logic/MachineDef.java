package dev.verge.lang.logic;

import dev.verge.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A statechart. Its parts refer to one another by index. Guards and assigned values have no
 * temporal operator.
 *
 * @param states each after the state that holds it; their names are unique in the machine
 * @param regions the first is the machine's top
 * @param transitions in the order written
 * @param warnings about parts that can have no effect, each with its place
 */
public record MachineDef(
    String name,
    List<Variable> variables,
    List<State> states,
    List<Region> regions,
    List<Transition> transitions,
    List<String> warnings) {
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
    return Stream.concat(
            transitions.stream().map(transition -> new Term.Truth(transition.guard)),
            actions(Assign.class).map(Assign::value))
        .toList();
  }

  /** Its name and those of the machines that it reads, and the events that it raises or hears. */
  public Set<Object> links() {
    Set<Object> links = new HashSet<>(Set.of(name));
    raised().forEach(event -> links.add(new Term.Raised(event)));
    for (Term term : terms()) {
      links.addAll(Trees.find(term, Term.Raised.class));
      Trees.find(term, Term.OfMachine.class).forEach(part -> links.add(part.machine()));
    }
    return links;
  }

  /** What it requires, on one line. */
  public String text() {
    List<String> errors = states.stream().filter(State::error).map(State::name).toList();
    return errors.isEmpty()
        ? "a machine with no error state"
        : "a machine that must not enter " + String.join(" or ", errors);
  }

  /** The events that it raises. */
  public List<String> raised() {
    return actions(Raise.class).map(Raise::event).distinct().toList();
  }

  /** Whether it can move without a sample. */
  public boolean hasTimers() {
    return transitions.stream().anyMatch(transition -> transition.after().isPresent())
        || actions(Raise.class).anyMatch(raise -> raise.after().isPresent());
  }

  private <T extends Action> Stream<T> actions(Class<T> kind) {
    return Stream.concat(
            transitions.stream().map(Transition::actions),
            states.stream().flatMap(state -> Stream.of(state.entry, state.exit)))
        .flatMap(List::stream)
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  /** A state after the states around it, outermost first. */
  public List<Integer> ancestry(int state) {
    List<Integer> line = new ArrayList<>();
    for (int at = state; at != TOP; at = regions.get(states.get(at).region).parent) {
      line.add(at);
    }
    return line.reversed();
  }

  /** The states that a transition enters on its way to its target, outermost first. */
  public List<Integer> path(Transition transition) {
    List<Integer> from = ancestry(transition.from);
    List<Integer> to = ancestry(transition.to);
    int kept = 0;
    while (kept + 1 < Math.min(from.size(), to.size()) && from.get(kept).equals(to.get(kept))) {
      kept++;
    }
    return to.subList(kept, to.size());
  }

  public MachineDef withWarnings(List<String> found) {
    return new MachineDef(name, variables, states, regions, transitions, found);
  }
}
