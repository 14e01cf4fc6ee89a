package dev.verge.robustness;

import dev.verge.logic.Window;
import dev.verge.state.Channel;

/**
 * A monoid folded over a sliding window, at a constant cost for each sample whatever its width.
 *
 * <p>The window is the rows from {@code low} to {@code high}, in two parts. For those before {@code
 * middle}, the fold of each suffix is stored. Those after it are folded into one running value.
 * When {@code low} reaches {@code middle}, the suffixes are computed afresh.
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

  /** False if the window reaches back without bound, so that {@code low} never moves. */
  private final boolean slides;

  Fold(boolean future, boolean dual, Window window) {
    this.future = future;
    flip = dual ? -1 : 0;
    from = window.from();
    to = window.to();
    slides = future || window.isBounded();
  }

  /** How many rows of the operands are final. */
  abstract int available();

  /** Folds a row into the running value. */
  abstract void push(int row);

  /** Stores the suffix folds of a range of rows, and empties the running value. */
  abstract void restack(int start, int end);

  /** The running value, flipped back. */
  abstract long running();

  /** The fold of a stored suffix and the running value, flipped back. */
  abstract long withSuffix(int row);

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
      pushUpTo(firstBeyond(times, high, available, now, to));
      if (high == available && isOpen(tape, now)) {
        return;
      }
      low = from == 0 ? count : firstBeyond(times, Math.max(low, count), high, now, from - 1);
      emit();
      if (count > tape.steadyFrom) {
        glide(tape, Math.min(available, tape.size - 1) - high);
      } else if (from == 0) {
        drift(times, available, to);
      }
    }
  }

  /** Whether a window that has all the available rows may get another. */
  private boolean isOpen(Tape tape, long now) {
    return high < tape.size ? tape.times[high] - now <= to : tape.closed - now < to && !tape.ended;
  }

  private void advancePast(Tape tape, int available) {
    long[] times = tape.times;
    while (count < available) {
      long now = times[count];
      int end = from == 0 ? count + 1 : firstBeyond(times, high, count + 1, now, -from);
      while (high < end) {
        push(high++);
      }
      low = slides ? firstBeyond(times, low, high, now, -to - 1) : low;
      emit();
      if (low > tape.steadyFrom && slides) {
        glide(tape, available - count);
      }
    }
  }

  /**
   * The first row from {@code row} to {@code end} that is more than a distance after {@code now}.
   * With uneven steps no branch could predict it, so rows are counted three at a time.
   */
  private static int firstBeyond(long[] times, int row, int end, long now, long distance) {
    long limit = now + distance + 1;
    while (row + 3 <= end) {
      int within =
          (int)
              (((times[row] - limit) >>> 63)
                  + ((times[row + 1] - limit) >>> 63)
                  + ((times[row + 2] - limit) >>> 63));
      row += within;
      if (within < 3) {
        return row;
      }
    }
    while (row < end && times[row] - limit < 0) {
      row++;
    }
    return row;
  }

  /** Pushing a window's last row again changes nothing, so up to two rows take no branch. */
  private void pushUpTo(int end) {
    while (high < end - 2) {
      push(high++);
    }
    push(Math.min(high, end - 1));
    push(end - 1);
    high = end;
  }

  private void emit() {
    if (low >= middle && slides) {
      restack(low, high);
      middle = high;
    }
    keys[count++] = low < middle ? withSuffix(low) : running();
  }

  /** May advance over unevenly spaced samples, for a future window from 0 to that distance. */
  void drift(long[] times, int available, long distance) {}

  /** Advances over evenly spaced samples, where both ends of the window move one row at a time. */
  void glide(Tape tape, int rows) {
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
    return slides ? low : high;
  }

  @Override
  void move(int rows, int capacity) {
    super.move(rows, capacity);
    high -= rows;
    if (slides) {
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
