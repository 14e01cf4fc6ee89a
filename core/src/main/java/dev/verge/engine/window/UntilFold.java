package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;
import dev.verge.lang.logic.Window;
import java.util.Arrays;

/**
 * Until and since as a sliding fold, counted from the window's near end. The summary of an interval
 * is a pair: the minimum of the left operand over it, and the robustness of the until within it.
 */
final class UntilFold extends WindowFold {
  private final ColumnNode left;
  private final ColumnNode right;
  private long[] heldSuffixes = {};
  private long[] bestSuffixes = {};

  /** The place of the shortest suffix. The stack is in the order of the rows, like the keys. */
  private int bottom = -1;

  private long held = RobustnessBits.TRUE;
  private long best = RobustnessBits.FALSE;

  UntilFold(boolean future, boolean dual, Window window, ColumnNode left, ColumnNode right) {
    super(future, dual, window, left, right);
    this.left = left;
    this.right = right;
  }

  private long join(long earlyHeld, long earlyBest, long lateHeld, long lateBest) {
    return UntilSummary.join(future, earlyHeld, earlyBest, lateHeld, lateBest);
  }

  @Override
  void push(int row) {
    long holds = left.key(row) ^ flip;
    best = join(held, best, holds, right.key(row) ^ flip);
    held = Math.min(held, holds);
  }

  @Override
  void restack(int from, int until) {
    heldSuffixes = ScratchArrays.atLeast(until - from, heldSuffixes);
    bestSuffixes = ScratchArrays.atLeast(until - from, bestSuffixes);
    bottom = until - from - 1;
    System.arraycopy(left.keys, from - left.base, heldSuffixes, 0, until - from);
    System.arraycopy(right.keys, from - right.base, bestSuffixes, 0, until - from);
    held = RobustnessBits.TRUE;
    best = RobustnessBits.FALSE;
    int end = until - from;
    for (; end >= BLOCK; end -= BLOCK) {
      if (~greatest(heldSuffixes, end - BLOCK, end, ~flip) >= Math.max(held, best)
          && greatest(bestSuffixes, end - BLOCK, end, flip) <= best) {
        Arrays.fill(heldSuffixes, end - BLOCK, end, held);
        Arrays.fill(bestSuffixes, end - BLOCK, end, best);
      } else {
        foldBack(end - BLOCK, end);
      }
    }
    foldBack(0, end);
    held = RobustnessBits.TRUE;
    best = RobustnessBits.FALSE;
  }

  /** Replaces the operands' keys in part of the stack by the folds from each to the bottom. */
  private void foldBack(int from, int to) {
    long[] helds = heldSuffixes;
    long[] bests = bestSuffixes;
    long suffixHeld = held;
    long suffixBest = best;
    for (int place = to - 1; place >= from; place--) {
      long holds = helds[place] ^ flip;
      suffixBest = join(holds, bests[place] ^ flip, suffixHeld, suffixBest);
      suffixHeld = Math.min(suffixHeld, holds);
      helds[place] = suffixHeld;
      bests[place] = suffixBest;
    }
    held = suffixHeld;
    best = suffixBest;
  }

  @Override
  long running() {
    return best ^ flip;
  }

  @Override
  long withSuffix(int depth) {
    return join(heldSuffixes[bottom - depth], bestSuffixes[bottom - depth], held, best) ^ flip;
  }

  @Override
  void hurry(SampleTimes tape, int rows, int available) {
    emitNext(tape.times, available);
    int rest = rows - 1;
    int even = future ? Math.min(rest, Math.min(available, tape.size - 1) - high) : rest;
    if (slides && even > 0 && (future ? count : low) > tape.steadyFrom) {
      glide(even);
    } else {
      super.hurry(tape, rest, available);
    }
  }

  /** Computes so many rows, for each of which both ends of the window move by one. */
  private void glide(int rows) {
    while (rows > 0) {
      int run = future ? Math.min(rows, middle - low - 1) : 0;
      if (run > 0) {
        slide(run);
        low += run;
        high += run;
        count += run;
        rows -= run;
      } else {
        emit(low + 1, high + 1);
        rows--;
      }
    }
  }

  /** Looking ahead, the running value seldom changes, so the keys are written in stretches. */
  private void slide(int rows) {
    int first = bottom - (middle - low - 2);
    for (int done = 0; done < rows; ) {
      push(high + done);
      int stop = nextBetter(high + done + 1, high + rows) - high;
      joinAll(first + done, first + stop);
      done = stop;
    }
    System.arraycopy(bestSuffixes, first, keys, count - base, rows);
  }

  /** Pushes the rows before the next better witness, and returns its row; else the end. */
  private int nextBetter(int from, int end) {
    long[] lefts = left.keys;
    long[] rights = right.keys;
    int leftBase = left.base;
    int rightBase = right.base;
    long least = held;
    long found = best;
    int row = from;
    // Once the left side has held no better than the best witness, none can beat it.
    for (; row < end && least > found && (rights[row - rightBase] ^ flip) <= found; row++) {
      least = Math.min(least, lefts[row - leftBase] ^ flip);
    }
    held = least;
    return least > found ? row : end;
  }

  /**
   * Turns some suffixes into keys where they are, which the JIT can vectorise. Among even times, no
   * later window starts at the same row.
   */
  private void joinAll(int from, int to) {
    long[] helds = heldSuffixes;
    long[] bests = bestSuffixes;
    long later = best;
    for (int place = from; place < to; place++) {
      bests[place] = Math.max(bests[place], Math.min(helds[place], later)) ^ flip;
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    int spent = bottom + 1 - stacked();
    System.arraycopy(heldSuffixes, spent, heldSuffixes, 0, stacked());
    System.arraycopy(bestSuffixes, spent, bestSuffixes, 0, stacked());
    super.transfer(channel);
    int size = channel.passCount(stacked());
    bottom = size - 1;
    heldSuffixes = channel.pass(heldSuffixes, size);
    bestSuffixes = channel.pass(bestSuffixes, size);
    held = channel.pass(held);
    best = channel.pass(best);
  }
}
