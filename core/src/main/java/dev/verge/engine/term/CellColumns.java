package dev.verge.engine.term;

import dev.verge.Rational;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of {@link Cells} at some consecutive samples: an array for each cell, with a row for
 * each sample. Whoever uses the cells themselves for one row leaves them at the last.
 */
public final class CellColumns {
  private Cells cells;
  private final JvmKind[] kinds;

  /** By cell: doubles, longs, rationals or strings; null until it is first written. */
  final @Nullable Object[] arrays;

  /** Whether every element of a cell's array is the same, so that it may stay for the next rows. */
  private final boolean[] steady;

  private final boolean[] written;
  private final int[] writtenCells;
  private int writtenCount;

  private long[] times = {};
  private int offset;
  private int size;
  private int capacity;

  /** Counts the calls of {@link #open}, so that what is computed from the rows can be kept. */
  long generation;

  private double[] scratch = {};
  private long[] spare = {};

  public CellColumns(Cells cells) {
    this.cells = cells;
    int count = cells.words.length;
    kinds = new JvmKind[count];
    Arrays.setAll(kinds, cell -> JvmKind.of(cells.type(cell)));
    arrays = new Object[count];
    steady = new boolean[count];
    written = new boolean[count];
    writtenCells = new int[count];
  }

  /** Becomes the columns of other cells of the same types, and keeps its arrays. */
  public CellColumns reusedFor(Cells others) {
    cells = others;
    Arrays.fill(steady, false);
    return this;
  }

  /** Moves on to the samples at a range of times. No cell has been written for them yet. */
  public void open(long[] nanos, int from, int rows) {
    generation++;
    times = nanos;
    offset = from;
    size = rows;
    writtenCount = 0;
    Arrays.fill(written, false);
    if (rows > capacity) {
      capacity = rows;
      Arrays.fill(arrays, null);
      Arrays.fill(steady, false);
    }
  }

  public Cells cells() {
    return cells;
  }

  public int size() {
    return size;
  }

  public long time(int row) {
    return times[offset + row];
  }

  /** An array that has the times from {@link #offset} on. */
  public long[] times() {
    return times;
  }

  public int offset() {
    return offset;
  }

  /** The array of a cell that has been written. It may be longer than the rows. */
  public Object array(int cell) {
    return Objects.requireNonNull(arrays[cell]);
  }

  /** The column of a real or a Boolean. */
  public double[] reals(int cell) {
    return (double[]) array(cell);
  }

  /** The column of an int. */
  public long[] wholes(int cell) {
    return (long[]) array(cell);
  }

  /** A cell's array, every row of which the caller must set. */
  public Object write(int cell) {
    steady[cell] = false;
    return claim(cell);
  }

  public double[] writeReals(int cell) {
    return (double[]) write(cell);
  }

  private Object claim(int cell) {
    if (!written[cell]) {
      written[cell] = true;
      writtenCells[writtenCount++] = cell;
    }
    Object array = arrays[cell];
    if (array == null) {
      array =
          switch (kinds[cell]) {
            case DOUBLE -> new double[capacity];
            case LONG -> new long[capacity];
            case RATIONAL -> new Rational[capacity];
            default -> new String[capacity];
          };
      arrays[cell] = array;
    }
    return array;
  }

  /**
   * The column of a real, a Boolean or an int as cells hold it. A real's lasts until the next call.
   */
  public long[] words(int cell) {
    if (!(array(cell) instanceof double[] reals)) {
      return wholes(cell);
    }
    long[] words = spareWords();
    for (int row = 0; row < size; row++) {
      words[row] = Double.doubleToRawLongBits(reals[row]);
    }
    return words;
  }

  /** An array with room for every row, to use for a moment. */
  public long[] spareWords() {
    spare = spare.length < size ? new long[capacity] : spare;
    return spare;
  }

  /** Writes the column of a real, a Boolean or an int from its words. */
  public void writeWords(int cell, long[] words) {
    Object array = write(cell);
    if (array instanceof double[] reals) {
      for (int row = 0; row < size; row++) {
        reals[row] = Double.longBitsToDouble(words[row]);
      }
    } else {
      System.arraycopy(words, 0, array, 0, size);
    }
  }

  double[] scratch() {
    scratch = scratch.length < size ? new double[capacity] : scratch;
    return scratch;
  }

  /** Gives a cell the value that it has in one row. */
  public void load(int cell, int row) {
    Object array = arrays[cell];
    if (array instanceof double[] reals) {
      cells.setReal(cell, reals[row]);
    } else if (array instanceof long[] wholes) {
      cells.words[cell] = wholes[row];
    } else if (array instanceof Object[] objects) {
      cells.objects[cell] = objects[row];
    }
  }

  /** How many cells have been written. */
  public int writtenCount() {
    return writtenCount;
  }

  /**
   * Gives the cells that were written first, so many of them, the values that they have in a row.
   */
  public void loadFirst(int count, int row) {
    for (int index = 0; index < count; index++) {
      load(writtenCells[index], row);
    }
  }

  /** Writes a cell's present value into one row. */
  public void store(int cell, int row) {
    Object array = write(cell);
    if (array instanceof double[] reals) {
      reals[row] = cells.real(cell);
    } else if (array instanceof long[] wholes) {
      wholes[row] = cells.words[cell];
    } else {
      ((@Nullable Object[]) array)[row] = cells.objects[cell];
    }
  }

  /** Writes a cell's present value into a range of rows. */
  public void fill(int cell, int from, int to) {
    boolean whole = to - from == size;
    Object array = claim(cell);
    if (steady[cell] && isPresentValue(cell, array)) {
      return;
    }
    steady[cell] = whole;
    int end = whole ? capacity : to;
    if (array instanceof double[] reals) {
      Arrays.fill(reals, from, end, cells.real(cell));
    } else if (array instanceof long[] wholes) {
      Arrays.fill(wholes, from, end, cells.words[cell]);
    } else {
      Arrays.fill((@Nullable Object[]) array, from, end, cells.objects[cell]);
    }
  }

  private boolean isPresentValue(int cell, Object array) {
    if (array instanceof double[] reals) {
      return Double.doubleToRawLongBits(reals[0]) == cells.words[cell];
    }
    return array instanceof long[] wholes
        ? wholes[0] == cells.words[cell]
        : Objects.equals(((@Nullable Object[]) array)[0], cells.objects[cell]);
  }

  /** The first row in a range at which a cell differs from the range's first; else its end. */
  public int nextChange(int cell, int from, int to) {
    if (steady[cell]) {
      return to;
    }
    Object array = array(cell);
    int same;
    if (array instanceof double[] reals) {
      same = Arrays.mismatch(reals, from, to - 1, reals, from + 1, to);
    } else if (array instanceof long[] wholes) {
      same = Arrays.mismatch(wholes, from, to - 1, wholes, from + 1, to);
    } else {
      same = Arrays.mismatch((Object[]) array, from, to - 1, (Object[]) array, from + 1, to);
    }
    return same < 0 ? to : from + same + 1;
  }

  /** The first row after one at which any of some cells differs from it; else the size. */
  public int nextChange(int[] watched, int from) {
    // Growing steps, so that a cell that seldom changes is not read to its end for each change of
    // another.
    for (int start = from, reach = 16; ; reach *= 4) {
      int limit = (int) Math.min(size, (long) start + reach);
      int end = limit;
      for (int cell : watched) {
        end = nextChange(cell, start, end);
      }
      if (end < limit || limit == size) {
        return end;
      }
      start = limit - 1;
    }
  }

  /** Calls a step with each row's time and values, and keeps what it leaves in some cells. */
  public void eachRow(LongConsumer step, int[] writes) {
    int reads = writtenCount;
    for (int row = 0; row < size; row++) {
      loadFirst(reads, row);
      step.accept(time(row));
      for (int cell : writes) {
        store(cell, row);
      }
    }
  }
}
