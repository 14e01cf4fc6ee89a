package dev.verge.robustness;

/** In the order of {@link Decisions}: what the past decided counts only once its sample exists. */
final class NotBefore extends Node {
  private final Node operand;

  NotBefore(Node operand) {
    this.operand = operand;
  }

  @Override
  void advance(Tape tape) {
    for (int i = count; i < operand.count; i++) {
      long now = Decisions.trueAfter(tape.times[i] - tape.origin);
      keys[i] = Math.max(~now, Math.min(now, operand.keys[i]));
    }
    count = operand.count;
  }
}
