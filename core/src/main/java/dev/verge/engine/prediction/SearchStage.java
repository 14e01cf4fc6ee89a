package dev.verge.engine.prediction;

import dev.verge.Type;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import java.util.Arrays;
import java.util.List;

/**
 * {@code greatest} and {@code least}: bisection for the value of an input that is nearest to one
 * end of a range, among those for which a condition holds. A real's range has 1,025 points.
 *
 * <p>A simulated risk is screened first: the bisection sees only the few runs that did worst
 * lately, which can show that a value is unsafe but not that it is safe. All runs then confirm the
 * value found or, if they refute it, give better runs to screen with.
 */
public final class SearchStage implements Stage {
  private static final long INTERVALS = 1024;

  /** After so many refuted values, all runs are asked at every point. */
  private static final int SCREENINGS = 4;

  /**
   * The cells of a search.
   *
   * @param input the input that it varies
   * @param predictions the value of each predictor, which the condition reads
   */
  public record Layout(
      boolean greatest, int input, int low, int high, List<Integer> predictions, int result) {}

  private final Layout layout;
  private final Predictor[] predictors;
  private final int[] predictions;
  private final RoutineEvaluation condition;
  private final Cells cells;
  private final boolean whole;

  /** The points are numbered from 0, at the end that is least wanted, to this. */
  private long last;

  // The ends, as their cells have them.
  private long worst;
  private long best;

  /** Whether the condition was certainly true at the point that {@link #bisect} gave. */
  private boolean holds;

  public SearchStage(
      Layout layout, List<Predictor> predictors, RoutineEvaluation condition, Cells cells) {
    this.layout = layout;
    this.predictors = predictors.toArray(Predictor[]::new);
    this.condition = condition;
    this.cells = cells;
    predictions = layout.predictions.stream().mapToInt(cell -> cell).toArray();
    whole = cells.type(layout.input) == Type.INT;
  }

  @Override
  public void connect(List<Stage> earlier) {
    for (Predictor predictor : predictors) {
      predictor.connect(earlier);
    }
  }

  @Override
  public void sample(long time) {
    for (Predictor predictor : predictors) {
      predictor.prepare(time);
    }
    long actual = cells.words[layout.input];
    try {
      long point = readRange() ? search() : -1;
      if (point < 0) {
        cells.forget(layout.result);
      } else {
        cells.words[layout.result] = value(point);
      }
    } finally {
      cells.words[layout.input] = actual;
    }
    for (Predictor predictor : predictors) {
      predictor.commit();
    }
  }

  /** Returns false if an end is not known, or the range is empty. */
  private boolean readRange() {
    long low = cells.words[layout.low];
    long high = cells.words[layout.high];
    worst = layout.greatest ? low : high;
    best = layout.greatest ? high : low;
    double width = cells.number(layout.high) - cells.number(layout.low);
    if (!(width >= 0 && Double.isFinite(width)) || (whole && low > high)) {
      return false;
    }
    last = whole ? Math.subtractExact(high, low) : INTERVALS;
    return true;
  }

  /** A point's value, as a cell holds it. */
  private long value(long point) {
    if (whole) {
      return layout.greatest ? worst + point : worst - point;
    }
    double from = Double.longBitsToDouble(worst);
    double width = Double.longBitsToDouble(best) - from;
    return point == last
        ? best
        : Double.doubleToRawLongBits(from + width * ((double) point / INTERVALS));
  }

  /** The point to report; -1 if the condition is unknown there. */
  private long search() {
    long top = last;
    boolean screens = false;
    for (Predictor predictor : predictors) {
      screens |= predictor.screens();
    }
    for (int round = 0; screens && round < SCREENINGS && top >= 0; round++) {
      top = bisect(top, true);
      if (top >= 0 && mayHold(top, false)) {
        return holds ? top : -1;
      }
      top--;
    }
    top = top < 0 ? -1 : bisect(top, false);
    return top < 0 ? 0 : holds ? top : -1;
  }

  /**
   * The last point up to one at which the condition is not certainly false; -1 if there is none.
   */
  private long bisect(long top, boolean screened) {
    if (mayHold(top, screened)) {
      return top;
    }
    long good = -1;
    for (long bad = top; bad - good > 1; ) {
      long middle = good + (bad - good) / 2;
      if (mayHold(middle, screened)) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    return good;
  }

  /** Whether the condition is true or unknown at a point. If so, {@link #holds} says which. */
  private boolean mayHold(long point, boolean screened) {
    cells.words[layout.input] = value(point);
    for (int index = 0; index < predictors.length; index++) {
      Predictor predictor = predictors[index];
      cells.setReal(predictions[index], screened ? predictor.screen() : predictor.predict());
    }
    condition.run();
    if (!RobustnessBits.isTrue(condition.upper()[0])) {
      return false;
    }
    holds = RobustnessBits.isTrue(condition.lower()[0]);
    return true;
  }

  @Override
  public boolean draws() {
    return Arrays.stream(predictors).anyMatch(Predictor::draws);
  }

  @Override
  public void transfer(StateChannel channel) {
    for (Predictor predictor : predictors) {
      predictor.transfer(channel);
    }
  }
}
