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
    super(future, dual, window, left, right);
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
  void push(int row) {
    long holds = left.key(row) ^ flip;
    best = join(held, best, holds, right.key(row) ^ flip);
    held = Math.min(held, holds);
  }

  @Override
  void restack(int from, int until) {
    heldSuffixes = Scratch.atLeast(until - from, heldSuffixes);
    bestSuffixes = Scratch.atLeast(until - from, bestSuffixes);
    long[] lefts = left.keys;
    long[] rights = right.keys;
    int lastLeft = until - 1 - left.base;
    int lastRight = until - 1 - right.base;
    long suffixHeld = Keys.TRUE;
    long suffixBest = Keys.FALSE;
    for (int depth = 0; depth < until - from; depth++) {
      long holds = lefts[lastLeft - depth] ^ flip;
      suffixBest = join(holds, rights[lastRight - depth] ^ flip, suffixHeld, suffixBest);
      suffixHeld = Math.min(suffixHeld, holds);
      heldSuffixes[depth] = suffixHeld;
      bestSuffixes[depth] = suffixBest;
    }
    held = Keys.TRUE;
    best = Keys.FALSE;
  }

  @Override
  long running() {
    return best ^ flip;
  }

  @Override
  long withSuffix(int depth) {
    return join(heldSuffixes[depth], bestSuffixes[depth], held, best) ^ flip;
  }

  /**
   * Looking ahead, once the left side has held no better than the best witness, none can beat it.
   */
  @Override
  void slide(int rows) {
    int at = count - base;
    int top = middle - low - 2;
    int i = 0;
    for (; i < rows && (!future || held > best); i++) {
      push(high + i);
      keys[at + i] = withSuffix(top - i);
    }
    for (; i < rows; i++) {
      keys[at + i] = withSuffix(top - i);
    }
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    int size = channel.passCount(stacked());
    heldSuffixes = channel.pass(heldSuffixes, size);
    bestSuffixes = channel.pass(bestSuffixes, size);
    held = channel.pass(held);
    best = channel.pass(best);
  }
}
