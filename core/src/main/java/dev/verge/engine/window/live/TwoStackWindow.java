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
  private final long from;
  private final long to;
  final boolean future;
  private int low;
  private int middle;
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

  /** Looking back from the sample itself for a bounded time, the value at the next row. */
  final long trail(long[] rows, int stride, int in, int row, long time) {
    push(rows, row + in);
    int first = low;
    if (isNear(rows, stride, first, time - to)) {
      first = near(rows, stride, first, time - to);
      if (first < middle) {
        low = first;
        return withSuffix(rows, first + in);
      }
    }
    high = row + stride;
    low = reaching(rows, stride, first, time - to, row);
    return fold(rows, stride, in, low);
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
    for (; count < filled; count += stride) {
      rows[count + out] = lookBack(rows, stride, in, count, rows[count]) ^ flip;
    }
  }

  /**
   * Looking ahead at operands that do not, takes the newest row. It writes the values of the two
   * oldest windows, and counts those that end before this row.
   */
  final void lookAhead(long[] rows, int stride, int in, int out, long flip, int row) {
    int first = count;
    long time = rows[row] - to;
    if (from == 0 && isNear(rows, stride, first, time)) {
      if (first + stride >= middle) {
        foldSuffixes(rows, stride, in, first);
        middle = high;
      }
      rows[first + out] = withSuffix(rows, first + in) ^ flip;
      rows[first + stride + out] = withSuffix(rows, first + stride + in) ^ flip;
      count = near(rows, stride, first, time);
    } else {
      closeBy(rows, stride, in, out, flip, row, rows[row] - 1);
    }
    push(rows, row + in);
    high = row + stride;
  }

  /** Looking ahead, writes the value of each window that has all its operands by a time. */
  final void closeBy(long[] rows, int stride, int in, int out, long flip, int filled, long time) {
    while (count < filled && rows[count] + to <= time) {
      int row = count;
      includeBefore(rows, stride, in, rows[row] + to + 1, filled);
      low = from == 0 ? row : reaching(rows, stride, low, rows[row] + from, high);
      rows[row + out] = fold(rows, stride, in, low) ^ flip;
      count = row + stride;
    }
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
  void includeBefore(long[] rows, int stride, int in, long time, int end) {
    for (; high < end && rows[high] < time; high += stride) {
      push(rows, high + in);
    }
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
  static boolean isNear(long[] rows, int stride, int row, long time) {
    return rows[row + 2 * stride] >= time;
  }

  static int near(long[] rows, int stride, int row, long time) {
    return row - stride * (int) (before(rows[row], time) + before(rows[row + stride], time));
  }

  /** All ones if one time is before another, and else zero. */
  static long before(long time, long other) {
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
