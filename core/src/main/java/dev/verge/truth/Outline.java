package dev.verge.truth;

import dev.verge.logic.Direction;
import dev.verge.logic.Formula;
import dev.verge.logic.Formula.Windowed;
import dev.verge.logic.Trees;
import dev.verge.logic.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** A formula in normal form with its leaves looked up, from which any number of networks start. */
public final class Outline {
  private static final int OPERATOR = -1;

  private final Formula formula;
  private final int slot;
  private final List<Outline> operands = new ArrayList<>();

  /** {@code slots} says where each leaf will be found. */
  public Outline(Formula formula, ToIntFunction<Formula> slots, Predicate<Formula> isLeaf) {
    this.formula = formula;
    slot = isLeaf.test(formula) ? slots.applyAsInt(formula) : OPERATOR;
    if (slot == OPERATOR) {
      Trees.operands(formula).forEach(each -> operands.add(new Outline(each, slots, isLeaf)));
    }
  }

  /**
   * Makes its tracks, and lists each after its operands. Equal parts get a track each, so that one
   * reader's needs never make another's history pile up.
   */
  Track track(Timeline timeline, List<LeafTrack> leaves, List<Track> operators) {
    if (slot != OPERATOR) {
      leaves.add(new LeafTrack(timeline, slot));
      return leaves.getLast();
    }
    Track[] tracks = new Track[operands.size()];
    Arrays.setAll(tracks, index -> operands.get(index).track(timeline, leaves, operators));
    operators.add(
        switch (formula) {
          case Formula.Next next ->
              new NeighbourTrack(
                  timeline, next.direction() == Direction.FUTURE, next.weak(), tracks[0]);
          case Windowed windowed -> windowed(windowed, timeline, tracks);
          default -> new JunctionTrack(timeline, formula instanceof Formula.And, tracks);
        });
    return operators.getLast();
  }

  private static Track windowed(Windowed formula, Timeline timeline, Track[] operands) {
    boolean dual = formula instanceof Formula.Always || formula instanceof Formula.Release;
    Window window = timeline.isDense() ? formula.window().doubled() : formula.window();
    Track left = operands.length == 2 ? operands[0] : null;
    Track right = operands[operands.length - 1];
    return formula.direction() == Direction.FUTURE
        ? new UntilTrack(timeline, window, dual, left, right)
        : new SinceTrack(timeline, window, dual, left, right);
  }
}
