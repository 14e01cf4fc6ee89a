package dev.verge.logs.rows;

import dev.verge.logs.values.NumberParser;
import dev.verge.logs.values.TimeParser;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A block of rows. Each has a time, the line it came from, and a cell in each slot: a slot for each
 * input, then one for the key if there is one.
 */
public final class RowBlock {
  /** About how many rows a reader puts in a block, where it has the choice. */
  public static final int BLOCK = 4096;

  private final CellConverter[] slots;
  private long[] times;
  // Null while row i is from line i + 1.
  private int @Nullable [] lines;
  // By row, the slots that its topic or table feeds. Null where there is only one such source.
  private @Nullable BitSet @Nullable [] sources;
  private int size;
  private long lineBase;
  private long settled = Long.MIN_VALUE;

  RowBlock(CellConverter[] slots, int capacity) {
    this.slots = slots;
    times = new long[capacity];
  }

  public int size() {
    return size;
  }

  public CellConverter slot(int slot) {
    return slots[slot];
  }

  public long time(int row) {
    return times[row];
  }

  public void setTime(int row, long nanos) {
    times[row] = nanos;
  }

  /** The times. The array may be the block's own, so the block must not change afterwards. */
  public long[] times() {
    return size == times.length ? times : Arrays.copyOf(times, size);
  }

  public long line(int row) {
    return lineBase + (lines == null ? row + 1 : lines[row]);
  }

  /** Says how many lines come before the block. */
  public void setLineBase(long lines) {
    lineBase = lines;
  }

  /** For a format that holds rows out of order: a time that no later block goes below. */
  public long settled() {
    return settled;
  }

  public void settle(long nanos) {
    settled = nanos;
  }

  /** Adds a row with no values, from a line of the block, and returns its index. */
  public int add(int line) {
    return add(line, 1);
  }

  /** Adds rows with no values, from consecutive lines, and returns the index of the first. */
  public int add(int line, int count) {
    return add(line, count, 1);
  }

  /** Likewise, from lines that are a step apart. */
  public int add(int line, int count, int step) {
    if (size + count > times.length) {
      resize(Math.max(size + count, size * 2 + 2));
    }
    if (line != size + 1 || step != 1) {
      numberedLines();
    }
    for (int row = 0; lines != null && row < count; row++) {
      lines[size + row] = line + row * step;
    }
    size += count;
    return size - count;
  }

  /** Sets the times that are plain numbers, from a row on, and returns the row where it stopped. */
  public int parsePlainTimes(
      int from, CellSpans cells, TimeParser column, NumberParser convention) {
    int row = from;
    for (; row < cells.end(); row++) {
      long time = column.plain(cells.bytes(), cells.from(row), cells.to(row), convention);
      if (time < 0) {
        break;
      }
      times[row] = time;
    }
    return row;
  }

  /** Adds a copy of another block's row. */
  public void add(RowBlock other, int row) {
    int added = add(size + 1);
    times[added] = other.times[row];
    setSources(added, other.sources(row));
    overwrite(added, other, row);
  }

  /** Gives a row the values that another block's row has. */
  public void overwrite(int row, RowBlock other, int otherRow) {
    for (int slot = 0; slot < slots.length; slot++) {
      slots[slot].copy(row, other.slots[slot], otherRow);
    }
  }

  /** A view of some of the slots, to which no row may be added. It knows no sources. */
  public RowBlock select(int[] chosen) {
    RowBlock view =
        new RowBlock(Arrays.stream(chosen).mapToObj(this::slot).toArray(CellConverter[]::new), 0);
    view.times = times;
    view.size = size;
    return view;
  }

  /** The slots that a row's topic or table feeds; null if it is the only one. */
  public @Nullable BitSet sources(int row) {
    return sources == null ? null : sources[row];
  }

  /** Says that. The set must not change afterwards. */
  public void setSources(int row, @Nullable BitSet fed) {
    if (sources == null && fed != null) {
      sources = new BitSet[times.length];
    }
    if (sources != null) {
      sources[row] = fed;
    }
  }

  /** Makes a row count as one from the sources of more slots. */
  public void addSources(int row, int[] more) {
    BitSet fed = sources(row);
    if (fed != null) {
      BitSet all = (BitSet) fed.clone();
      Arrays.stream(more).forEach(all::set);
      setSources(row, all);
    }
  }

  /** Whether some rows may be from other topics or tables than the rest. */
  public boolean hasSources() {
    return sources != null;
  }

  /** Whether a row is from the topic or table of one of some slots. Any is, if there are none. */
  public boolean isFromSourceOf(int row, int[] some) {
    for (int slot : some) {
      if (isFromSourceOf(row, slot)) {
        return true;
      }
    }
    return some.length == 0;
  }

  public boolean isFromSourceOf(int row, int slot) {
    BitSet fed = sources(row);
    return fed == null || fed.get(slot);
  }

  /** Merges another block's row into the last one, if they have one time and agree. */
  public boolean absorb(RowBlock other, int row) {
    int last = size - 1;
    if (last < 0 || times[last] != other.times[row] || disagreement(other, row) >= 0) {
      return false;
    }
    overwrite(last, other, row);
    BitSet fed = other.sources(row);
    if (fed == null) {
      setSources(last, null);
    } else if (!fed.equals(sources(last))) {
      addSources(last, fed.stream().toArray());
    }
    return true;
  }

  /**
   * Removes the rows that have nothing known in any slot. A traffic simulator writes one, with no
   * key, for each step at which the road is empty.
   */
  public void removeVacant() {
    int kept = 0;
    for (int row = 0; row < size; row++) {
      if (!isVacant(row)) {
        if (kept < row) {
          move(row, kept);
        }
        kept++;
      }
    }
    while (size > kept) {
      dropLast();
    }
  }

  private boolean isVacant(int row) {
    for (int slot = slots.length - 1; slot >= 0; slot--) {
      if (slots[slot].isKnown(row)) {
        return false;
      }
    }
    return true;
  }

  private void move(int from, int to) {
    int[] numbers = numberedLines();
    numbers[to] = numbers[from];
    times[to] = times[from];
    setSources(to, sources(from));
    for (CellConverter cells : slots) {
      cells.clear(to);
      cells.copy(to, cells, from);
    }
  }

  private int[] numberedLines() {
    if (lines == null) {
      lines = new int[times.length];
      Arrays.setAll(lines, row -> row + 1);
    }
    return lines;
  }

  /**
   * The first slot in which the last row and another block's row have different values; else -1.
   */
  public int disagreement(RowBlock other, int row) {
    for (int slot = 0; slot < slots.length; slot++) {
      if (!slots[slot].agrees(size - 1, other.slots[slot], row)) {
        return slot;
      }
    }
    return -1;
  }

  /** Takes back the row that was last added. */
  public void dropLast() {
    size--;
    setSources(size, null);
    for (CellConverter cells : slots) {
      cells.clear(size);
    }
  }

  /** Drops the rows from this index on. No row may be added afterwards. */
  public void truncate(int rows) {
    size = rows;
  }

  /** Whether each time is above the one before by at least a step, which is 0 or 1. */
  public boolean rises(int step) {
    for (int row = 1; row < size; row++) {
      if (times[row] - step < times[row - 1]) {
        return false;
      }
    }
    return true;
  }

  private void resize(int capacity) {
    times = Arrays.copyOf(times, capacity);
    lines = lines == null ? null : Arrays.copyOf(lines, capacity);
    sources = sources == null ? null : Arrays.copyOf(sources, capacity);
    for (CellConverter cells : slots) {
      cells.resize(capacity);
    }
  }
}
