package dev.verge.automata;

import dev.verge.arithmetic.Summary;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A nondeterministic automaton that starts in state 0. On infinite runs it is a generalised Büchi
 * automaton, which accepts if nothing stays owed for ever. On finite runs it accepts if the last
 * sample takes an edge to {@link #END}.
 *
 * @param edges by the state that they leave
 */
record Automaton(boolean finite, List<Place> places, List<List<Edge>> edges) {
  static final int END = Summary.END;

  /**
   * What a state stands for.
   *
   * @param obligations states of the alternating automaton
   * @param situation the state of the assumed environment, or {@link Assumption#ANY}
   */
  record Place(Bits obligations, int situation) {}

  record Edge(int guard, int to, Bits owed) {}

  /** The part of the subset construction on an alternating automaton that a run can reach. */
  static Automaton explore(
      Alternating source,
      int root,
      Assumption assumption,
      Diagrams diagrams,
      IntPredicate possible) {
    Numbering<Place> places = new Numbering<>();
    places.of(new Place(source.essential(source.conjuncts(root)), Assumption.ANY));
    List<List<Edge>> edges = new ArrayList<>();
    while (edges.size() < places.size()) {
      Place place = places.get(edges.size());
      List<Edge> leaving = new ArrayList<>();
      int ending = Diagrams.FALSE;
      for (Move move : source.moves(place.obligations)) {
        Bits next = source.essential(move.next());
        for (Assumption.Change change : assumption.changes(place.situation)) {
          int guard = diagrams.and(move.guard(), change.guard());
          if (possible.test(guard)) {
            Bits owed = source.isFinite() ? Bits.NONE : move.owed();
            leaving.add(new Edge(guard, places.of(new Place(next, change.to())), owed));
            ending =
                source.isFinite() && move.owed().isEmpty() ? diagrams.or(ending, guard) : ending;
          }
        }
      }
      if (ending != Diagrams.FALSE) {
        leaving.add(new Edge(ending, END, Bits.NONE));
      }
      edges.add(leaving);
      Budget.require(places.size() <= Budget.MAX_STATES);
    }
    return new Automaton(source.isFinite(), places.values(), edges);
  }

  int size() {
    return edges.size();
  }

  /** Whether it accepts nothing, once it is pruned. */
  boolean isEmpty() {
    return edges.getFirst().isEmpty();
  }

  /** All that some edge owes. */
  Bits owed() {
    Bits owed = Bits.NONE;
    for (List<Edge> leaving : edges) {
      for (Edge edge : leaving) {
        owed = owed.union(edge.owed);
      }
    }
    return owed;
  }

  /** Without the states from which it accepts nothing, other than the first. */
  Automaton pruned() {
    BitSet live = Liveness.of(this);
    Numbering<Integer> kept = new Numbering<>();
    kept.of(0);
    List<Place> keptPlaces = new ArrayList<>();
    List<List<Edge>> keptEdges = new ArrayList<>();
    while (keptEdges.size() < kept.size()) {
      int state = kept.get(keptEdges.size());
      List<Edge> leaving = new ArrayList<>();
      for (Edge edge : edges.get(state)) {
        if (edge.to == END || live.get(edge.to)) {
          leaving.add(new Edge(edge.guard, edge.to == END ? END : kept.of(edge.to), edge.owed));
        }
      }
      keptPlaces.add(places.get(state));
      keptEdges.add(leaving);
    }
    return new Automaton(finite, keptPlaces, keptEdges);
  }
}
