package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;

/** Reads a column in order. The tape keeps every row that has not been taken. */
public final class ColumnReader extends ColumnNode {
  /** So many rows are tested at once for a change of truth. */
  private static final int STRETCH = 128;

  final SampleTimes tape;
  private final ColumnNode source;

  ColumnReader(SampleTimes tape, ColumnNode source) {
    super(source);
    this.tape = tape;
    this.source = source;
  }

  /** How many final rows wait to be taken. */
  public int available() {
    return source.count - count;
  }

  /** The key of a waiting row; 0 is the first. */
  public long peek(int row) {
    return source.read(count + row);
  }

  public long time(int row) {
    return tape.times[count + row];
  }

  /** The first waiting row in a range whose truth is not that of its first; else its end. */
  public int firstChange(int from, int to) {
    long key = peek(from);
    int soon = Math.min(to, from + STRETCH / 4);
    int row = firstUnlike(key, from, soon);
    if (row < soon) {
      return row;
    }
    // Flipped so that the first key is false, a stretch has no change if its greatest is false.
    while (to - row >= STRETCH
        && source.greatest(count + row, count + row + STRETCH, ~key >> 63) < 0) {
      row += STRETCH;
    }
    return firstUnlike(key, row, to);
  }

  private int firstUnlike(long key, int from, int to) {
    int row = from;
    while (row < to && (peek(row) ^ key) >= 0) {
      row++;
    }
    return row;
  }

  /** Whether any of the first so many waiting rows is false. */
  public boolean anyFalse(int rows) {
    return !RobustnessBits.isTrue(least(0, rows));
  }

  /** Some waiting rows, in one of the {@linkplain ScratchArrays#aligned scratch arrays}. */
  long[] copy(int which, int from, int rows) {
    return tape.scratch().aligned(which, source.keys, count + from - source.base, 0, rows);
  }

  /** The least key in a range of waiting rows. */
  public long least(int from, int to) {
    return ~source.greatest(count + from, count + to, -1);
  }

  /** Writes the robustness of every waiting row. */
  public void copyTo(double[] target, int at) {
    // The move to doubles is scalar, so it has a loop of its own, in arrays that are in the cache.
    int rows = available();
    for (int done = 0; done < rows; done += ScratchArrays.BATCH) {
      int batch = Math.min(ScratchArrays.BATCH, rows - done);
      long[] bits = tape.scratch().first(source.keys, count + done - source.base, batch);
      for (int row = 0; row < batch; row++) {
        bits[row] = RobustnessBits.flip(bits[row]);
      }
      double[] reals = tape.scratch().reals(batch);
      for (int row = 0; row < batch; row++) {
        reals[row] = Double.longBitsToDouble(bits[row]);
      }
      System.arraycopy(reals, 0, target, at + done, batch);
    }
  }

  public void take(int rows) {
    count += rows;
  }

  @Override
  public void transfer(StateChannel channel) {
    count = channel.pass(count);
  }
}
