package dev.verge.robustness;

import dev.verge.logic.Window;
import dev.verge.state.Channel;

/**
 * A monoid folded over a sliding window, at a constant cost for each sample whatever its width.
 *
 * <p>The window is the rows from {@code low} to {@code high}, in two parts. For those before {@code
 * middle}, the fold of each suffix is stored. Those after it are folded into one running value.
 * When {@code low} passes {@code middle}, the suffixes are computed afresh.
 *
 * <p>Subclasses fold towards true; their duals flip every key on the way in and out.
 */
abstract class Fold extends Node {
  final boolean future;

  /** All ones for the dual operator, else zero. */
  final long flip;

  int low;
  int middle;
  int high;

  private final long from;
  private final long to;

  Fold(boolean future, boolean dual, Window window) {
    this.future = future;
    flip = dual ? -1 : 0;
    from = window.from();
    to = window.to();
  }

  /** How many rows of the operands are final. */
  abstract int available();

  /** Folds a row into the running value. */
  abstract void push(int row);

  /** Stores the suffix folds of the window, and empties the running value. */
  abstract void restack();

  /** The fold of the window, flipped back. */
  abstract long value();

  /**
   * For so many rows: pushes one, drops one, and writes the value. {@code low} stays below {@code
   * middle}. The caller moves the indexes.
   */
  abstract void slide(int rows);

  @Override
  final void advance(Tape tape) {
    if (future) {
      advanceFuture(tape, available());
    } else {
      advancePast(tape, available());
    }
  }

  private void advanceFuture(Tape tape, int available) {
    long[] times = tape.times;
    while (count < available) {
      long now = times[count];
      while (high < available && times[high] - now <= to) {
        push(high++);
      }
      if (high < tape.size ? times[high] - now <= to : tape.closed - now < to && !tape.ended) {
        return;
      }
      low = Math.max(low, count);
      while (low < high && times[low] - now < from) {
        low++;
      }
      emit();
      if (count > tape.steadyFrom) {
        glide(Math.min(available, tape.size - 1) - high);
      }
    }
  }

  private void advancePast(Tape tape, int available) {
    long[] times = tape.times;
    while (count < available) {
      long now = times[count];
      while (high <= count && now - times[high] >= from) {
        push(high++);
      }
      while (to != Window.INFINITE && now - times[low] > to) {
        low++;
      }
      emit();
      if (low > tape.steadyFrom && to != Window.INFINITE) {
        glide(available - count);
      }
    }
  }

  private void emit() {
    if (low > middle) {
      restack();
      middle = high;
    }
    keys[count++] = value();
  }

  /** Advances over evenly spaced samples, where both ends of the window move one row at a time. */
  void glide(int rows) {
    while (rows > 0) {
      int run = Math.min(rows, middle - low - 1);
      if (run > 0) {
        slide(run);
        low += run;
        high += run;
        count += run;
        rows -= run;
      } else {
        push(high++);
        low++;
        emit();
        rows--;
      }
    }
  }

  @Override
  final int oldest() {
    if (future) {
      return count;
    }
    return to == Window.INFINITE ? high : low;
  }

  @Override
  void move(int rows, int capacity) {
    super.move(rows, capacity);
    high -= rows;
    if (future || to != Window.INFINITE) {
      low -= rows;
      middle -= rows;
    }
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    low = channel.pass(low);
    middle = channel.pass(middle);
    high = channel.pass(high);
  }
}
