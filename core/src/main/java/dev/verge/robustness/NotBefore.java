package dev.verge.robustness;

/** In the order of {@link Decisions}: what the past decided counts only once its sample exists. */
final class NotBefore extends Node {
  private final Node operand;

  NotBefore(Node operand) {
    super(operand);
    this.operand = operand;
  }

  @Override
  void advance(Tape tape) {
    reserve(operand.count);
    for (int row = count; row < operand.count; row++) {
      long now = Decisions.trueAfter(tape.times[row] - tape.origin);
      keys[row - base] = Math.max(~now, Math.min(now, operand.key(row)));
    }
    count = operand.count;
  }
}
