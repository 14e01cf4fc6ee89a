package dev.verge.robustness;

import dev.verge.logic.Window;
import dev.verge.state.Channel;

/** A user's fold over a past window. Where its result is NaN, so is the key's robustness. */
final class UserFold extends Fold {
  private final dev.verge.Fold fold;
  private final Node operand;
  private final boolean bounded;

  /** The bits of doubles. */
  private long[] suffixes = {};

  private double running;
  private long pushed;

  UserFold(dev.verge.Fold fold, Window window, Node operand) {
    super(false, false, window);
    this.fold = fold;
    this.operand = operand;
    bounded = window.isBounded();
    running = fold.empty();
  }

  @Override
  int available() {
    return operand.count;
  }

  private double element(int row) {
    long key = operand.keys[row];
    double robustness = Keys.robustness(key);
    return fold.each()
        .applyAsDouble(robustness == 0 && !Keys.isTrue(key) ? -Double.MIN_VALUE : robustness);
  }

  @Override
  void push(int row) {
    running = fold.combine().applyAsDouble(running, element(row));
    pushed++;
  }

  @Override
  void restack(int start, int end) {
    double suffix = fold.empty();
    for (int row = end - 1; row >= start; row--) {
      suffix = fold.combine().applyAsDouble(element(row), suffix);
      suffixes[row] = Double.doubleToRawLongBits(suffix);
    }
    running = fold.empty();
  }

  @Override
  long running() {
    return key(running);
  }

  @Override
  long withSuffix(int row) {
    return key(fold.combine().applyAsDouble(Double.longBitsToDouble(suffixes[row]), running));
  }

  private long key(double folded) {
    double result = fold.result().apply(folded, bounded ? high - low : pushed);
    return Keys.of(result == -Double.MIN_VALUE ? -0.0 : result + 0.0);
  }

  @Override
  void slide(int rows) {
    for (int i = 0; i < rows; i++) {
      push(high + i);
      keys[count + i] = withSuffix(low + 1 + i);
    }
  }

  @Override
  void move(int rows, int capacity) {
    suffixes = moved(suffixes, rows, middle, capacity);
    super.move(rows, capacity);
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    suffixes = channel.pass(suffixes, middle);
    running = channel.pass(running);
    pushed = channel.pass(pushed);
  }
}
