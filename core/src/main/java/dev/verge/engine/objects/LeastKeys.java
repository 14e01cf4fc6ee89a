package dev.verge.engine.objects;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.RobustnessBits;

/** The least of some robustness values, as a lower and an upper bound where data is missing. */
public final class LeastKeys implements Stateful {
  public long lower = RobustnessBits.TRUE;
  public long upper = RobustnessBits.TRUE;

  public void add(long low, long high) {
    lower = Math.min(lower, low);
    upper = Math.min(upper, high);
  }

  public void clear() {
    lower = RobustnessBits.TRUE;
    upper = RobustnessBits.TRUE;
  }

  /** NaN where the bounds differ. */
  public double robustness() {
    return RobustnessBits.robustness(lower, upper);
  }

  @Override
  public void transfer(StateChannel channel) {
    lower = channel.pass(lower);
    upper = channel.pass(upper);
  }
}
