package dev.verge.lang.resolve;

import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.MachineDef.Transition;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the transitions of a machine that can never fire, and the states that it cannot reach. */
final class DeadTransitions {
  /** The most warnings for one machine. */
  private static final int MAX_WARNINGS = 100;

  /** A guard in normal form, with the raised events on which it is tried. */
  private record Guard(Formula formula, Set<Term> events) {
    static Guard of(Formula written) {
      return new Guard(NormalForm.of(written), Set.copyOf(Trees.find(written, Term.Raised.class)));
    }
  }

  private final MachineDef machine;
  private final StateHierarchy hierarchy;
  private final List<Guard> guards;
  private final Map<Integer, List<Integer>> leaving;
  private final Map<Integer, List<Integer>> members;
  private final BitSet dead = new BitSet();
  private final List<Supplier<String>> warnings = new ArrayList<>();

  private DeadTransitions(MachineDef machine, StateHierarchy hierarchy) {
    this.machine = machine;
    this.hierarchy = hierarchy;
    guards = machine.transitions().stream().map(it -> Guard.of(it.guard())).toList();
    leaving = indexBy(machine.transitions(), Transition::from);
    members = indexBy(machine.states(), MachineDef.State::region);
  }

  private static <T> Map<Integer, List<Integer>> indexBy(List<T> items, ToIntFunction<T> key) {
    return IntStream.range(0, items.size())
        .boxed()
        .collect(Collectors.groupingBy(index -> key.applyAsInt(items.get(index))));
  }

  /** One line for each, which names its place. */
  static List<String> of(MachineDef machine, StateHierarchy hierarchy) {
    DeadTransitions parts = new DeadTransitions(machine, hierarchy);
    for (int index = 0; index < machine.transitions().size(); index++) {
      parts.review(index);
    }
    parts.findUnreachable();
    List<String> lines = new ArrayList<>();
    parts.warnings.stream().limit(MAX_WARNINGS).map(Supplier::get).forEach(lines::add);
    if (parts.warnings.size() > MAX_WARNINGS) {
      lines.add("'" + machine.name() + "' has " + (parts.warnings.size() - MAX_WARNINGS) + " more");
    }
    return List.copyOf(lines);
  }

  private void review(int index) {
    Transition transition = machine.transitions().get(index);
    boolean never = guards.get(index).formula.equals(Formula.FALSE);
    int rival = transition.after().isPresent() ? earlierTimer(index) : prior(index);
    if (never || rival >= 0) {
      dead.set(index);
      warnings.add(
          () ->
              "%s: the transition %s never fires: %s"
                  .formatted(
                      hierarchy.transitions.get(index).from().at(),
                      label(index),
                      never
                          ? "its guard is false"
                          : "it is shadowed by %s, at %s"
                              .formatted(
                                  label(rival), hierarchy.transitions.get(rival).from().at())));
    }
  }

  private String label(int index) {
    Transition transition = machine.transitions().get(index);
    return "'" + name(transition.from()) + " -> " + name(transition.to()) + "'";
  }

  private String name(int state) {
    return machine.states().get(state).name();
  }

  /** A timer, of the same state or of one around it, that always ends the wait first; else -1. */
  private int earlierTimer(int index) {
    Transition transition = machine.transitions().get(index);
    long delay = transition.after().getAsLong();
    for (int state : machine.ancestry(transition.from())) {
      for (int other : leaving.getOrDefault(state, List.of())) {
        long theirs = machine.transitions().get(other).after().orElse(Long.MAX_VALUE);
        boolean tie = theirs == delay && state == transition.from() && other < index;
        if ((theirs < delay && guards.get(other).formula.equals(Formula.TRUE))
            || (tie && covers(other, index))) {
          return other;
        }
      }
    }
    return -1;
  }

  /** A transition that takes priority whenever this one is enabled; else -1. */
  private int prior(int index) {
    return prior(index, machine.transitions().get(index).from(), index);
  }

  /** Looks at a state's transitions up to one, then at regions in which every state has a rival. */
  private int prior(int index, int state, int before) {
    for (int other : leaving.getOrDefault(state, List.of())) {
      if (other < before
          && machine.transitions().get(other).after().isEmpty()
          && covers(other, index)) {
        return other;
      }
    }
    for (int region : machine.states().get(state).regions()) {
      int rival = -1;
      for (int inner : members.getOrDefault(region, List.of())) {
        rival = prior(index, inner, Integer.MAX_VALUE);
        if (rival < 0) {
          break;
        }
      }
      if (rival >= 0) {
        return rival;
      }
    }
    return -1;
  }

  private boolean covers(int rival, int index) {
    Guard theirs = guards.get(rival);
    Guard ours = guards.get(index);
    return theirs.events.containsAll(ours.events)
        && GuardEntailment.holds(ours.formula, theirs.formula);
  }

  private void findUnreachable() {
    BitSet reached = new BitSet();
    Deque<List<Integer>> paths = new ArrayDeque<>();
    paths.add(List.of(machine.regions().getFirst().initial()));
    Set<List<Integer>> followed = new HashSet<>();
    while (!paths.isEmpty()) {
      List<Integer> path = paths.remove();
      if (!followed.add(path)) {
        continue;
      }
      int state = path.getFirst();
      List<Integer> rest = path.subList(1, path.size());
      for (int region : machine.states().get(state).regions()) {
        boolean passes =
            !rest.isEmpty() && machine.states().get(rest.getFirst()).region() == region;
        paths.add(passes ? rest : List.of(machine.regions().get(region).initial()));
      }
      for (int index :
          reached.get(state) ? List.<Integer>of() : leaving.getOrDefault(state, List.of())) {
        if (!dead.get(index)) {
          paths.add(machine.path(machine.transitions().get(index)));
        }
      }
      reached.set(state);
    }
    for (StateHierarchy.State state : hierarchy.states.values()) {
      StateHierarchy.State parent = state.region.parent;
      if (!reached.get(state.index)
          && (parent == null || state.error || reached.get(parent.index))) {
        warnings.add(
            () ->
                "%s: the %s '%s' of '%s' is unreachable"
                    .formatted(
                        state.name.at(),
                        state.error ? "error state" : "state",
                        state.name.text(),
                        machine.name()));
      }
    }
  }
}
