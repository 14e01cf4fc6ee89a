package dev.verge.engine.automata;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Conjunction and disjunction of lists of moves. No move is kept where an easier one applies. */
record MoveLists(DecisionDiagrams diagrams, StepBudget budget) {
  /** The moves of {@code true}. */
  static final List<AlternatingMove> FREE =
      List.of(new AlternatingMove(DecisionDiagrams.TRUE, SmallIntSet.NONE, SmallIntSet.NONE));

  private static final Comparator<AlternatingMove> EASIEST_FIRST =
      Comparator.comparingInt(AlternatingMove::weight);

  List<AlternatingMove> either(List<AlternatingMove> first, List<AlternatingMove> second) {
    List<AlternatingMove> all = new ArrayList<>(first);
    all.addAll(second);
    return reduce(all);
  }

  List<AlternatingMove> both(List<AlternatingMove> first, List<AlternatingMove> second) {
    if (first.equals(FREE)) {
      return second;
    }
    budget.spend((long) first.size() * second.size());
    List<AlternatingMove> all = new ArrayList<>();
    for (AlternatingMove a : first) {
      for (AlternatingMove b : second) {
        int guard = diagrams.and(a.guard(), b.guard());
        if (guard != DecisionDiagrams.FALSE) {
          all.add(new AlternatingMove(guard, a.next().union(b.next()), a.owed().union(b.owed())));
        }
      }
    }
    return reduce(all);
  }

  private List<AlternatingMove> reduce(List<AlternatingMove> moves) {
    moves.sort(EASIEST_FIRST);
    List<AlternatingMove> kept = new ArrayList<>();
    for (AlternatingMove move : moves) {
      budget.spend(1 + kept.size() / 2);
      int guard = move.guard();
      int twin = -1;
      for (int index = 0; index < kept.size() && guard != DecisionDiagrams.FALSE; index++) {
        AlternatingMove easier = kept.get(index);
        if (move.asksAtLeast(easier)) {
          guard = diagrams.andNot(guard, easier.guard());
          twin = easier.asksAtLeast(move) ? index : twin;
        }
      }
      if (twin >= 0) {
        kept.set(
            twin,
            new AlternatingMove(
                diagrams.or(guard, kept.get(twin).guard()), move.next(), move.owed()));
      } else if (guard != DecisionDiagrams.FALSE) {
        kept.add(new AlternatingMove(guard, move.next(), move.owed()));
      }
      StepBudget.require(kept.size() <= StepBudget.MAX_EDGES);
    }
    return kept;
  }
}
