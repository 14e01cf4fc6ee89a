package dev.verge.dense;

import dev.verge.logic.Formula;
import java.util.List;

/** A formula's robustness at the first instant, for which its outermost window keeps no history. */
public final class Head {
  private final Bounds bounds;

  public Head(Formula formula, Stretches stretches) {
    bounds = new Bounds(List.of(formula), stretches, true);
  }

  /** Takes the latest stretches. */
  public void add() {
    bounds.add();
  }

  /** Works through what was added. Returns whether no further sample can change the result. */
  public boolean advance() {
    bounds.advance(false);
    return bounds.lower(0).end >= 0;
  }

  /** Ends the run, and returns the robustness. */
  public double finish() {
    bounds.advance(true);
    Piece scratch = new Piece();
    return Bounds.agreed(bounds.lower(0).valueAt(0, scratch), bounds.upper(0).valueAt(0, scratch));
  }
}
