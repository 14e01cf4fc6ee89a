package dev.verge.engine.dense;

import dev.verge.engine.state.LowerUpperPair;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.Chunk;
import dev.verge.lang.logic.Formula;
import java.util.List;

/** A {@link CurveCircuit} for the lower and one for the upper bound that missing data leaves. */
final class CurveBounds implements Stateful {
  private final LiteralSegments stretches;
  private final LowerUpperPair<CurveCircuit> twin;

  CurveBounds(List<Formula> formulas, LiteralSegments stretches, boolean headsOnly) {
    this.stretches = stretches;
    twin = new LowerUpperPair<>(() -> new CurveCircuit(formulas, stretches, headsOnly));
  }

  /** The value between two bounds: NaN unless they agree, but for the rounding of a crossing. */
  static double agreed(double lower, double upper) {
    boolean agree =
        lower == upper || Math.abs(upper / lower - 1) <= 1e-12 || Math.abs(upper - lower) <= 1e-14;
    return agree ? lower + 0.0 : Double.NaN;
  }

  LinearCurve lower(int index) {
    return twin.lower().output(index);
  }

  /** The very curve of {@link #lower} until the bounds have differed. */
  LinearCurve upper(int index) {
    return twin.upper().output(index);
  }

  boolean isForked() {
    return twin.isForked();
  }

  /** Takes the latest stretches. */
  void add() {
    if (twin.forkIf(stretches.isDoubtful())) {
      twin.upper().add(stretches.clock(), stretches.upper());
    }
    twin.lower().add(stretches.clock(), stretches.lower());
  }

  /** Takes the rows of a chunk, from one on, that {@link LiteralSegments#skip} has taken. */
  void add(Chunk chunk, int first) {
    if (twin.isForked()) {
      twin.upper().add(chunk, first);
    }
    twin.lower().add(chunk, first);
  }

  /** Computes all that is final, given whether the run has ended. */
  void advance(boolean ended) {
    twin.lower().advance(stretches.clock(), ended);
    if (twin.isForked()) {
      twin.upper().advance(stretches.clock(), ended);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    twin.transfer(channel);
  }
}
