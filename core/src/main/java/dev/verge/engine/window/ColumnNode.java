package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A column of keys, computed in order. Rows are numbered as on the {@link SampleTimes}, and it
 * keeps only those that its readers still need.
 */
abstract class ColumnNode implements Stateful {
  private static final int SLACK = 24;
  private static final long[] NONE = {};

  long[] keys = NONE;

  /** The row of the first of the {@link #keys}. */
  int base;

  /** The keys before this row are final. */
  int count;

  private ColumnNode[] readers = {};

  ColumnNode(@Nullable ColumnNode... operands) {
    for (ColumnNode operand : operands) {
      if (operand != null) {
        operand.readers = Arrays.copyOf(operand.readers, operand.readers.length + 1);
        operand.readers[operand.readers.length - 1] = this;
      }
    }
  }

  /** Computes every key that the samples so far make final. Operands have advanced already. */
  void advance(SampleTimes tape) {}

  /** The first row whose time, or whose operands' keys, it may still read. */
  int oldest() {
    return count;
  }

  final long key(int row) {
    return keys[row - base];
  }

  /** A row's key, also of a column that is {@linkplain UnstoredJunction not stored}. */
  long read(int row) {
    return key(row);
  }

  /** The greatest of a range of rows, each flipped. */
  long greatest(int from, int to, long flip) {
    return WindowFold.greatest(keys, from - base, to - base, flip);
  }

  final void add(long key) {
    reserve(count + 1);
    keys[count++ - base] = key;
  }

  final void add(long[] source, int from, int rows) {
    reserve(count + rows);
    System.arraycopy(source, from, keys, count - base, rows);
    count += rows;
  }

  /** Makes room for the keys before a row. */
  final void reserve(int end) {
    if (end - base > keys.length) {
      makeRoom(end - count);
    }
  }

  /** The first row that a reader may still ask for. */
  final int oldestRead() {
    int needed = count;
    for (ColumnNode reader : readers) {
      needed = Math.min(needed, reader.oldest());
    }
    return needed;
  }

  private void makeRoom(int rows) {
    int needed = oldestRead();
    keys = moved(keys, needed - base, count - base, rows);
    base = needed;
  }

  /** Notes that the tape has dropped so many rows. */
  void renumber(int rows) {
    count -= rows;
    base -= rows;
  }

  /** The elements from {@code from} to {@code to}, at the front of an array with room for more. */
  static long[] moved(long[] values, int from, int to, int more) {
    // Room for as many again as are kept makes moving cost a constant for each row.
    int needed = Math.addExact(Math.multiplyExact(2, to - from), more);
    long[] target = needed <= values.length ? values : new long[needed + needed / 8 + SLACK];
    System.arraycopy(values, from, target, 0, to - from);
    return target;
  }

  /** Operands go first, so that what they drop is decided by their readers' present state. */
  @Override
  public void transfer(StateChannel channel) {
    makeRoom(0);
    int kept = channel.passCount(count - base);
    keys = channel.pass(keys, kept);
    count = channel.pass(count);
    base = count - kept;
  }
}
