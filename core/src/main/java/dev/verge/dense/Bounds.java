package dev.verge.dense;

import dev.verge.logic.Formula;
import dev.verge.robustness.Chunk;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import dev.verge.state.Twin;
import java.util.List;

/** A {@link Circuit} under the worst and the best reading of missing data. */
final class Bounds implements Stateful {
  private final Stretches stretches;
  private final Twin<Circuit> twin;

  Bounds(List<Formula> formulas, Stretches stretches, boolean headsOnly) {
    this.stretches = stretches;
    twin = new Twin<>(() -> new Circuit(formulas, stretches, headsOnly));
  }

  /** The value between two bounds: NaN unless they agree, but for the rounding of a crossing. */
  static double agreed(double lower, double upper) {
    boolean agree =
        lower == upper || Math.abs(upper / lower - 1) <= 1e-12 || Math.abs(upper - lower) <= 1e-14;
    return agree ? lower + 0.0 : Double.NaN;
  }

  Curve lower(int index) {
    return twin.lower().output(index);
  }

  /** The very curve of {@link #lower} until the readings have differed. */
  Curve upper(int index) {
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

  /** Takes the rows of a chunk, from one on, that {@link Stretches#skip} has taken. */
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
  public void transfer(Channel channel) {
    twin.transfer(channel);
  }
}
