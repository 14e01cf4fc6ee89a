package dev.verge.dense;

import dev.verge.state.Channel;
import dev.verge.state.Stateful;

/** {@code p U q} from one instant on, folded forwards over pieces that do not cross. */
final class Witness implements Stateful {
  double best = Node.BOTTOM;
  private double held = Node.TOP;

  void add(Piece p, Piece q) {
    if (p.end > 0 || p.endFraction > 0) {
      held = Math.min(held, p.from);
      double within = Math.max(Math.min(p.from, q.from), Math.min(p.to, q.to));
      best = Math.max(best, Math.min(held, within));
      held = Math.min(held, p.to);
    }
    best = Math.max(best, Math.min(held, q.at));
    held = Math.min(held, p.at);
  }

  void reset() {
    best = Node.BOTTOM;
    held = Node.TOP;
  }

  @Override
  public void transfer(Channel channel) {
    best = channel.pass(best);
    held = channel.pass(held);
  }
}
