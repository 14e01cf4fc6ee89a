package dev.verge.robustness;

import dev.verge.logic.Window;
import dev.verge.state.Channel;

/**
 * {@code U} and {@code S} counted from the window's near end, and their duals. The monoid is pairs:
 * how well the left side held over a stretch, and the best witness in it.
 */
final class UntilFold extends Fold {
  private final Node left;
  private final Node right;
  private long[] heldSuffixes = {};
  private long[] bestSuffixes = {};
  private long held = Keys.TRUE;
  private long best = Keys.FALSE;

  UntilFold(boolean future, boolean dual, Window window, Node left, Node right) {
    super(future, dual, window);
    this.left = left;
    this.right = right;
  }

  /**
   * The best witness in two adjacent stretches. One in the far stretch needs the near one to hold.
   */
  private long join(long earlyHeld, long earlyBest, long lateHeld, long lateBest) {
    return future
        ? Math.max(earlyBest, Math.min(earlyHeld, lateBest))
        : Math.max(lateBest, Math.min(lateHeld, earlyBest));
  }

  @Override
  int available() {
    return Math.min(left.count, right.count);
  }

  @Override
  void push(int row) {
    long holds = left.keys[row] ^ flip;
    best = join(held, best, holds, right.keys[row] ^ flip);
    held = Math.min(held, holds);
  }

  @Override
  void restack(int start, int end) {
    long suffixHeld = Keys.TRUE;
    long suffixBest = Keys.FALSE;
    for (int row = end - 1; row >= start; row--) {
      long holds = left.keys[row] ^ flip;
      suffixBest = join(holds, right.keys[row] ^ flip, suffixHeld, suffixBest);
      suffixHeld = Math.min(suffixHeld, holds);
      heldSuffixes[row] = suffixHeld;
      bestSuffixes[row] = suffixBest;
    }
    held = Keys.TRUE;
    best = Keys.FALSE;
  }

  @Override
  long running() {
    return best ^ flip;
  }

  @Override
  long withSuffix(int row) {
    return join(heldSuffixes[row], bestSuffixes[row], held, best) ^ flip;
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
    heldSuffixes = moved(heldSuffixes, rows, middle, capacity);
    bestSuffixes = moved(bestSuffixes, rows, middle, capacity);
    super.move(rows, capacity);
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    heldSuffixes = channel.pass(heldSuffixes, middle);
    bestSuffixes = channel.pass(bestSuffixes, middle);
    held = channel.pass(held);
    best = channel.pass(best);
  }
}
