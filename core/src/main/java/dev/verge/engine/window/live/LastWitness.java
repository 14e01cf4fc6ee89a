package dev.verge.engine.window.live;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Window;

/**
 * The truth of {@code p S[0, d] q} or {@code O[0, d] q}, which is one number whatever d is: the
 * time until which the last q counts.
 */
final class LastWitness extends LiveOperator {
  private final long reach;
  private long until = Long.MIN_VALUE;

  LastWitness(Window window) {
    reach = window.to();
  }

  long step(long time, long left, long right) {
    if (RobustnessBits.isTrue(right)) {
      until = reach == Window.INFINITE ? Long.MAX_VALUE : time + reach;
    } else if (!RobustnessBits.isTrue(left)) {
      until = Long.MIN_VALUE;
    }
    return RobustnessBits.of(time <= until);
  }

  @Override
  public void transfer(StateChannel channel) {
    until = channel.pass(until);
  }
}
