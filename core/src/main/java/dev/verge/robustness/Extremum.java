package dev.verge.robustness;

import dev.verge.logic.Window;
import dev.verge.state.Channel;

/** {@code F} and {@code O}: the greatest key in a window. As duals, {@code G} and {@code H}. */
final class Extremum extends Fold {
  private final Node operand;
  private long[] suffixes = {};
  private long best = Keys.FALSE;

  Extremum(boolean future, boolean dual, Window window, Node operand) {
    super(future, dual, window);
    this.operand = operand;
  }

  @Override
  int available() {
    return operand.count;
  }

  @Override
  void push(int row) {
    best = Math.max(best, operand.keys[row] ^ flip);
  }

  @Override
  void restack() {
    long[] in = operand.keys;
    long[] stack = suffixes;
    long suffix = Keys.FALSE;
    for (int row = high - 1; row >= low; row--) {
      suffix = Math.max(suffix, in[row] ^ flip);
      stack[row] = suffix;
    }
    best = Keys.FALSE;
  }

  @Override
  long value() {
    return (low < middle ? Math.max(suffixes[low], best) : best) ^ flip;
  }

  @Override
  void slide(int rows) {
    long[] in = operand.keys;
    long[] stack = suffixes;
    long[] out = keys;
    long running = best;
    for (int i = 0; i < rows; i++) {
      running = Math.max(running, in[high + i] ^ flip);
      out[count + i] = Math.max(stack[low + 1 + i], running) ^ flip;
    }
    best = running;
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
    best = channel.pass(best);
  }
}
