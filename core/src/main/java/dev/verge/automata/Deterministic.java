package dev.verge.automata;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * A deterministic monitor that starts in state 0.
 *
 * @param successors by state, a diagram whose leaves are states
 * @param prospects by state
 */
@SuppressWarnings("ArrayRecordComponent")
record Deterministic(int[] successors, int[] prospects) {
  /**
   * The subset construction.
   *
   * @param consistent the letters that can occur; the others lead to a state with no prospects
   * @param finals the permanent verdicts, of {@link Prospects#SATISFIED} and {@link
   *     Prospects#VIOLATED}, after which truth on the log so far no longer matters
   */
  static Deterministic of(Union union, Diagrams diagrams, int consistent, int finals) {
    return new Subsets(union, diagrams, finals).explore(consistent);
  }

  /** The smallest equivalent monitor, by Moore's refinement on whole diagrams. */
  Deterministic minimal(Diagrams diagrams) {
    int[] blocks = prospects;
    int count = 0;
    while (true) {
      int[] previous = blocks;
      IntUnaryOperator toBlocks = diagrams.relabel(state -> previous[state]);
      Numbering<Long> signatures = new Numbering<>();
      int[] relabelled = new int[previous.length];
      blocks = new int[previous.length];
      for (int state = 0; state < previous.length; state++) {
        relabelled[state] = toBlocks.applyAsInt(successors[state]);
        blocks[state] =
            signatures.of((long) relabelled[state] * (Budget.MAX_STATES + 16) + previous[state]);
      }
      // Blocks are numbered by their first state, so an unchanged partition has unchanged numbers.
      if (signatures.size() == count) {
        Deterministic quotient = new Deterministic(new int[count], new int[count]);
        for (int state = 0; state < blocks.length; state++) {
          quotient.successors[blocks[state]] = relabelled[state];
          quotient.prospects[blocks[state]] = prospects[state];
        }
        return quotient;
      }
      count = signatures.size();
    }
  }

  Table table(Diagrams diagrams, Alphabet alphabet) {
    int[][] roots = new int[successors.length][];
    Arrays.setAll(roots, state -> new int[] {successors[state]});
    return new Table(new int[] {0}, roots, prospects, true, diagrams, alphabet);
  }

  private static final class Subsets {
    /** A set of the union's states; empty where the prospects can no longer change. */
    private record State(Bits members, int prospects) {}

    private final Union union;
    private final Diagrams diagrams;
    private final int finals;
    private final Numbering<Bits> sets = new Numbering<>();
    private final Numbering<State> states = new Numbering<>();
    private final IntBinaryOperator join;
    private final Map<Integer, Integer> reached = new HashMap<>();

    Subsets(Union union, Diagrams diagrams, int finals) {
      this.union = union;
      this.diagrams = diagrams;
      this.finals = finals;
      sets.of(Bits.NONE);
      join = diagrams.lift(this::join);
    }

    Deterministic explore(int consistent) {
      IntUnaryOperator toStates = diagrams.relabel(set -> state(sets.get(set)));
      state(union.initial);
      List<Integer> successors = new ArrayList<>();
      while (successors.size() < states.size()) {
        Bits members = states.get(successors.size()).members;
        int next = ~0;
        for (int member : members.members()) {
          int own = reached.computeIfAbsent(member, this::reachedFrom);
          next = next == ~0 ? own : own == ~0 ? next : join.applyAsInt(next, own);
        }
        successors.add(
            members.isEmpty()
                ? ~successors.size()
                : toStates.applyAsInt(diagrams.choose(consistent, next, ~0)));
      }
      int[] prospects = new int[states.size()];
      Arrays.setAll(prospects, state -> states.get(state).prospects);
      return new Deterministic(
          successors.stream().mapToInt(Integer::intValue).toArray(), prospects);
    }

    private int reachedFrom(int member) {
      int next = ~0;
      for (Automaton.Edge edge : union.edges.get(member)) {
        int along = diagrams.choose(edge.guard(), ~sets.of(Bits.of(edge.to())), ~0);
        next = next == ~0 ? along : join.applyAsInt(next, along);
      }
      return next;
    }

    private int join(int first, int second) {
      if (first == 0 || second == 0 || first == second) {
        return Math.max(first, second);
      }
      Bits all = sets.get(first).union(sets.get(second));
      Bits outdone = Bits.NONE;
      for (int member : all.members()) {
        outdone = outdone.union(union.outdone.get(member));
      }
      return sets.of(all.minus(outdone));
    }

    private int state(Bits members) {
      int flags = 0;
      for (int member : members.members()) {
        flags |= union.prospects.get(member);
      }
      int permanent =
          switch (flags & Prospects.OPEN) {
            case Prospects.CAN_HOLD -> Prospects.SATISFIED;
            case Prospects.CAN_FAIL -> Prospects.VIOLATED;
            default -> flags & Prospects.OPEN;
          };
      boolean ends = permanent != Prospects.OPEN && (finals & permanent) == permanent;
      int now = (flags & Prospects.HOLDS_NOW) == 0 ? Prospects.FAILS_NOW : 0;
      int state =
          states.of(ends ? new State(Bits.NONE, permanent) : new State(members, flags | now));
      Budget.require(states.size() <= Budget.MAX_STATES);
      return state;
    }
  }
}
