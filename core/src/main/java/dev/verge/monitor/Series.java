package dev.verge.monitor;

import dev.verge.Requirement.RobustnessListener;
import dev.verge.logic.Formula;
import dev.verge.robustness.Bounds;
import dev.verge.robustness.CircuitBuilder;
import dev.verge.robustness.Keys;
import dev.verge.robustness.Tap;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.List;
import java.util.function.ToIntFunction;

/** Hands a formula's robustness at each sample to a listener, as soon as it is final. */
final class Series implements Stateful {
  private final Bounds bounds;
  private final RobustnessListener listener;

  Series(Formula formula, ToIntFunction<Formula> slots, RobustnessListener listener) {
    bounds = new Bounds(() -> CircuitBuilder.robustness(slots).taps(List.of(formula)).build());
    this.listener = listener;
  }

  void sample(long time, long closed, long[] lower, long[] upper) {
    bounds.add(time, closed, lower, upper);
    deliver();
  }

  void advance(long time) {
    bounds.advance(time);
    deliver();
  }

  void finish() {
    bounds.finish();
    deliver();
  }

  private void deliver() {
    Tap lower = bounds.lower().tap(0);
    Tap upper = bounds.upper().tap(0);
    while (lower.available() > 0) {
      long time = lower.time(0);
      double robustness = Keys.robustness(lower.key(0), upper.key(0));
      bounds.take(0, 1);
      listener.accept(time, robustness);
    }
  }

  @Override
  public void transfer(Channel channel) {
    bounds.transfer(channel);
  }
}
