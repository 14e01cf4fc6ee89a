package dev.verge.engine.window.live;

import dev.verge.engine.state.StateChannel;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Window;

/**
 * A fold over a sliding window of time, at a constant cost for each sample whatever the width.
 *
 * <p>The window is the rows from {@code low} to {@code high}. In those before {@code middle}, the
 * operand has been replaced by the fold from that row to there. The later ones are folded into one
 * running value. When {@code low} reaches {@code middle}, the suffixes are folded afresh.
 *
 * <p>When times jitter, an edge of the window moves by 0, 1 or 2 rows at random, which a branch
 * would mispredict. So the first two rows are tested by arithmetic, and only further ones in a
 * loop.
 */
abstract sealed class TwoStackWindow extends LiveOperator permits MaxWindow, UntilWindow {
  /** With jitter, up to so many of two nested windows close at one sample. */
  static final int MOST_DUE = 3;

  private final long from;
  final long to;
  final boolean future;
  private int low;
  int middle;
  int high;

  TwoStackWindow(UntilForm form) {
    from = form.window().from();
    to = form.window().to();
    future = form.future();
  }

  /** Folds the operands at an index into the running value. */
  abstract void push(long[] rows, int at);

  /** Folds the suffixes from the window's end back to a row, and empties the running value. */
  abstract void foldSuffixes(long[] rows, int stride, int in, int first);

  abstract long running();

  /** The fold of the suffix at an index and the running value. */
  abstract long withSuffix(long[] rows, int at);

  /** Folds the operands at an index into the running value if a mask is all ones, and not if 0. */
  abstract void pushIf(long[] rows, int at, long mask);

  /** Looking back from the sample itself for a bounded time, the value at the next row. */
  final long trail(long[] rows, int stride, int in, int row, long time) {
    int first = low;
    if (isNear(rows, stride, first, time - to)) {
      first = near(rows, stride, first, time - to);
      if (first < middle) {
        low = first;
        push(rows, row + in);
        return withSuffix(rows, first + in);
      }
    }
    return lookBack(rows, stride, in, row, time);
  }

  /** Looking back over any window, the value at the next row. */
  final long lookBack(long[] rows, int stride, int in, int row, long time) {
    if (from == 0) {
      push(rows, row + in);
      high = row + stride;
    } else {
      includeBefore(rows, stride, in, time - from + 1, row);
    }
    if (to == Window.INFINITE) {
      return running();
    }
    low = reaching(rows, stride, low, time - to, row);
    return fold(rows, stride, in, low);
  }

  /** Looking back at operands that look ahead, writes the values that have become final. */
  final void follow(long[] rows, int stride, int in, int out, long flip, int filled) {
    for (; count != filled; count += stride) {
      rows[count + out] = lookBack(rows, stride, in, count, rows[count]) ^ flip;
    }
  }

  /**
   * Looking ahead from the sample itself at operands that do not, takes the newest row. It writes
   * the values of the two oldest windows, and counts those that end before this row. Returns the
   * count.
   */
  final int lookAhead(
      long[] rows, int stride, int in, int out, long flip, int row, long time, long closed) {
    int first = count;
    long start = time - to;
    if (first + stride < middle && rows[first + 2 * stride] > start) {
      long oldest = rows[first] - start;
      long second = rows[first + stride] - start;
      if (oldest != 0 && second != 0) {
        int next = first + ((int) (oldest >> 63) & stride) + ((int) (second >> 63) & stride);
        count = next;
        high = row + stride;
        rows[first + out] = withSuffix(rows, first + in) ^ flip;
        rows[first + stride + out] = withSuffix(rows, first + stride + in) ^ flip;
        push(rows, row + in);
        return next;
      } else if (oldest == 0 && second != 0 && closed == time) {
        // Just the oldest window ends with this very row, as it does on a simulator's clock.
        count = first + stride;
        high = row + stride;
        push(rows, row + in);
        rows[first + out] = withSuffix(rows, first + in) ^ flip;
        return count;
      }
    }
    closeWith(rows, stride, in, out, flip, row, closed);
    return count;
  }

  /** The same for any window, a row at a time. */
  final void closeWith(long[] rows, int stride, int in, int out, long flip, int row, long closed) {
    closeBy(rows, stride, in, out, flip, row + stride, closed);
    includeAll(rows, stride, in, row + stride);
  }

  /** Once the closed windows have been taken, those that remain hold every row that is final. */
  private void includeAll(long[] rows, int stride, int in, int filled) {
    for (; high < filled; high += stride) {
      push(rows, high + in);
    }
  }

  /**
   * Ends a step, by folding the suffixes unless so many rows are to spare. In the middle of the
   * step, that call would cost the code around it its registers.
   */
  final void prepare(long[] rows, int stride, int in, int spare) {
    if (count + spare * stride >= middle) {
      foldSuffixes(rows, stride, in, count);
      middle = high;
    }
  }

  /** Looking ahead, writes the value of each window that has all its operands by a time. */
  final void closeBy(long[] rows, int stride, int in, int out, long flip, int filled, long time) {
    for (int row; (row = count) != filled && rows[row] + to <= time; ) {
      rows[row + out] = take(rows, stride, in, row, filled) ^ flip;
    }
  }

  /** The same for a whole formula, whose kernel hands the values on. */
  final void deliverBy(
      long[] rows, int stride, int in, WindowKernel kernel, long flip, int filled, long closed) {
    long time = kernel.timeBefore(rows, filled, closed);
    for (int row; (row = count) != filled && rows[row] + to <= time; ) {
      kernel.deliver(rows[row], take(rows, stride, in, row, filled) ^ flip);
    }
    includeAll(rows, stride, in, filled);
    if (from == 0) {
      prepare(rows, stride, in, MOST_DUE);
    }
  }

  private long take(long[] rows, int stride, int in, int row, int filled) {
    long end = rows[row] + to + 1;
    count = row + stride;
    if (row < middle && from == 0 && isNear(rows, stride, high, end)) {
      includeNear(rows, stride, in, end);
      return withSuffix(rows, row + in);
    }
    return takeFar(rows, stride, in, row, filled);
  }

  private long takeFar(long[] rows, int stride, int in, int row, int filled) {
    includeBefore(rows, stride, in, rows[row] + to + 1, filled);
    low = from == 0 ? row : reaching(rows, stride, low, rows[row] + from, high);
    return fold(rows, stride, in, low);
  }

  private long fold(long[] rows, int stride, int in, int first) {
    if (first >= middle) {
      foldSuffixes(rows, stride, in, first);
      middle = high;
      if (first == high) {
        return running();
      }
    }
    return withSuffix(rows, first + in);
  }

  /** Moves the window's end to the first row that is not before a time, or else to {@code end}. */
  private void includeBefore(long[] rows, int stride, int in, long time, int end) {
    if (isNear(rows, stride, high, time)) {
      includeNear(rows, stride, in, time);
      return;
    }
    for (; high != end && rows[high] < time; high += stride) {
      push(rows, high + in);
    }
  }

  private void includeNear(long[] rows, int stride, int in, long time) {
    int row = high;
    high = near(rows, stride, row, time);
    pushIf(rows, row + in, before(rows[row], time));
    pushIf(rows, row + stride + in, before(rows[row + stride], time));
  }

  /** The first row, from one on, that is not before a time; else {@code end}. */
  private static int reaching(long[] rows, int stride, int row, long time, int end) {
    if (isNear(rows, stride, row, time)) {
      return near(rows, stride, row, time);
    }
    while (row < end && rows[row] < time) {
      row += stride;
    }
    return row;
  }

  /**
   * Whether an edge moves by at most two rows to reach a time. A row to come is before all times.
   */
  private static boolean isNear(long[] rows, int stride, int row, long time) {
    return rows[row + 2 * stride] >= time;
  }

  private static int near(long[] rows, int stride, int row, long time) {
    return row
        + ((int) before(rows[row], time) & stride)
        + ((int) before(rows[row + stride], time) & stride);
  }

  /** All ones if one time is before another, and else zero. */
  private static long before(long time, long other) {
    return (time - other) >> 63;
  }

  @Override
  final int oldest(int stride) {
    return future ? count : to == Window.INFINITE ? high : low;
  }

  @Override
  final void renumber(int dropped) {
    super.renumber(dropped);
    low = Math.max(0, low - dropped);
    middle = Math.max(0, middle - dropped);
    high -= dropped;
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    low = channel.pass(low);
    middle = channel.pass(middle);
    high = channel.pass(high);
  }
}
