package dev.verge.monitor;

import dev.verge.Requirement.RobustnessListener;
import dev.verge.expression.Evaluation;
import dev.verge.flow.Flow;
import dev.verge.flow.Lane;
import dev.verge.robustness.Keys;
import dev.verge.signal.Inputs;
import dev.verge.signal.Renewals;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The whole step of a monitor whose only work is one series of robustness, while samples come
 * evenly and renew every input. It touches as few objects as it can, and leaves the counting for
 * later.
 */
final class Express {
  private final Inputs inputs;
  private final Renewals renewals;
  private final Evaluation leaves;
  private final long[] keys;

  private @Nullable Flow flow;
  private @Nullable Lane lane;
  private long[] rings = {};
  private RobustnessListener listener = (at, robustness) -> {};
  private long period;
  private long lag;
  private long time;

  Express(Inputs inputs, Evaluation leaves) {
    this.inputs = inputs;
    this.leaves = leaves;
    renewals = inputs.renewals();
    keys = leaves.lower();
  }

  /** Takes the run over, if the series is in its lane and the last sample renewed every input. */
  boolean board(LiveSeries series) {
    Flow boarded = series.flow();
    if (boarded == null || boarded.cruising() == null || !inputs.isUsual(boarded.period())) {
      return false;
    }
    flow = boarded;
    lane = boarded.cruising();
    rings = boarded.rings();
    period = boarded.period();
    lag = boarded.lag();
    listener = series.listener();
    time = inputs.now();
    return true;
  }

  /** Takes a sample; or returns false, having changed nothing, if it is not like the others. */
  boolean step(long nanos) {
    if (nanos - time != period || !isCertain() || !renewals.clearIfComplete()) {
      return false;
    }
    time = nanos;
    double robustness = Keys.robustness(Objects.requireNonNull(lane).step(keys, rings));
    listener.accept(nanos - lag, robustness);
    return true;
  }

  private boolean isCertain() {
    try {
      return leaves.runIfCertain();
    } catch (ArithmeticException reportedByTheFullStep) {
      return false;
    }
  }

  long time() {
    return time;
  }

  /** Hands the run back. */
  void alight() {
    inputs.skip((time - inputs.now()) / period, time);
    Objects.requireNonNull(flow).resume(time);
  }
}
