package dev.verge.engine.window.live;

import dev.verge.Requirement.RobustnessListener;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.RobustnessBits;
import java.util.Arrays;

/**
 * One bound of a formula's robustness, in a live run. {@link WindowKernelWriter} generates the
 * subclasses. The recent samples are the rows of a table, in one array: each has its time, and then
 * a column for each operand that must be kept.
 */
abstract class WindowKernel extends CertainStream implements Stateful {
  /** The time up to which a run is closed once it has ended. */
  static final long ENDED = Long.MAX_VALUE;

  /** An operator may read and write so many rows past the newest. */
  private static final int GUARD_ROWS = 3;

  /** A long run moves its rows to the front of the table at most once in so many samples. */
  private static final int SLACK_ROWS = 128;

  private static final long[] NO_ROWS = {};

  /** The present value of a formula that does not look ahead. */
  long value;

  /** That of the second formula, if there is one. */
  long second;

  /** Receives the values of a series, in the order of their samples. */
  RobustnessListener listener = (time, robustness) -> {};

  LiveOperator[] operators = {};
  int stride = 1;

  /** Those to come have the least long as their time. */
  long[] rows = NO_ROWS;

  /** The row of the next sample. */
  int end;

  /** The first row that is not {@linkplain #deliver delivered}; the largest int if none ever is. */
  int delivered;

  /** Time passes without a sample. */
  abstract void advance(long closed);

  /** Another of the same generated class, which has these operators and reads these slots. */
  WindowKernel create(LiveOperator[] itsOperators, int[] slots) {
    throw new UnsupportedOperationException();
  }

  /** Adds a row, and returns it. */
  final int open(int rowLength, long time) {
    if (end + GUARD_ROWS * rowLength >= rows.length) {
      makeRoom();
    }
    int row = end;
    rows[row] = time;
    end = row + rowLength;
    return row;
  }

  /** The time up to which every sample is before a row. */
  final long timeBefore(long[] table, int row, long closed) {
    return row == end ? closed : table[row] - 1;
  }

  final void deliver(long time, long robustness) {
    listener.accept(time, RobustnessBits.robustness(robustness));
  }

  /** Hands on the values in a column, up to a row. */
  final void deliver(long[] table, int rowLength, int column, int until) {
    for (int row = delivered; row != until; row += rowLength) {
      delivered = row + rowLength;
      deliver(table[row], table[row + column]);
    }
  }

  private void makeRoom() {
    compact();
    int slack = Math.min(rows.length + GUARD_ROWS * stride, SLACK_ROWS * stride);
    if (rows.length - end < Math.max(end, slack)) {
      resize(end + Math.max(end + end / 4, slack + slack / 4));
    }
  }

  private void resize(int length) {
    rows = Arrays.copyOf(rows, length + GUARD_ROWS * stride);
    Arrays.fill(rows, end, rows.length, Long.MIN_VALUE);
  }

  private void compact() {
    int dropped = Math.min(end, delivered);
    for (LiveOperator operator : operators) {
      dropped = Math.min(dropped, operator.oldest(stride));
    }
    for (LiveOperator operator : operators) {
      operator.renumber(dropped);
    }
    System.arraycopy(rows, dropped, rows, 0, end - dropped);
    Arrays.fill(rows, end - dropped, end, Long.MIN_VALUE);
    end -= dropped;
    delivered -= delivered == Integer.MAX_VALUE ? 0 : dropped;
  }

  @Override
  public void transfer(StateChannel channel) {
    compact();
    int size = channel.passCount(end);
    Arrays.fill(rows, Math.min(size, end), end, Long.MIN_VALUE);
    if (size > 0 && size + GUARD_ROWS * stride > rows.length) {
      resize(size);
    }
    end = size;
    channel.passRange(rows, 0, end);
    delivered = channel.pass(delivered);
    for (LiveOperator operator : operators) {
      operator.transfer(channel);
    }
  }
}
