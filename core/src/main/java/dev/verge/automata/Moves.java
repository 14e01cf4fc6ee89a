package dev.verge.automata;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Conjunction and disjunction of lists of moves. No move is kept where an easier one applies. */
final class Moves {
  /** The moves of {@code true}. */
  static final List<Move> FREE = List.of(new Move(Diagrams.TRUE, Bits.NONE, Bits.NONE));

  private static final Comparator<Move> EASIEST_FIRST = Comparator.comparingInt(Move::weight);

  private final Diagrams diagrams;
  private final Budget budget;

  Moves(Diagrams diagrams, Budget budget) {
    this.diagrams = diagrams;
    this.budget = budget;
  }

  List<Move> either(List<Move> first, List<Move> second) {
    List<Move> all = new ArrayList<>(first);
    all.addAll(second);
    return reduce(all);
  }

  List<Move> both(List<Move> first, List<Move> second) {
    if (first.equals(FREE)) {
      return second;
    }
    budget.spend((long) first.size() * second.size());
    List<Move> all = new ArrayList<>();
    for (Move a : first) {
      for (Move b : second) {
        int guard = diagrams.and(a.guard(), b.guard());
        if (guard != Diagrams.FALSE) {
          all.add(new Move(guard, a.next().union(b.next()), a.owed().union(b.owed())));
        }
      }
    }
    return reduce(all);
  }

  private List<Move> reduce(List<Move> moves) {
    moves.sort(EASIEST_FIRST);
    List<Move> kept = new ArrayList<>();
    for (Move move : moves) {
      budget.spend(1 + kept.size() / 2);
      int guard = move.guard();
      int twin = -1;
      for (int index = 0; index < kept.size() && guard != Diagrams.FALSE; index++) {
        Move easier = kept.get(index);
        if (move.asksAtLeast(easier)) {
          guard = diagrams.andNot(guard, easier.guard());
          twin = easier.asksAtLeast(move) ? index : twin;
        }
      }
      if (twin >= 0) {
        kept.set(
            twin, new Move(diagrams.or(guard, kept.get(twin).guard()), move.next(), move.owed()));
      } else if (guard != Diagrams.FALSE) {
        kept.add(new Move(guard, move.next(), move.owed()));
      }
      Budget.require(kept.size() <= Budget.MAX_EDGES);
    }
    return kept;
  }
}
