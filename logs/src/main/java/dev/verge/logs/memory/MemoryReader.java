package dev.verge.logs.memory;

import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadAheadQueue;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.SetSlots;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a {@link MemoryTable}. Messages count its rows from 0, as pandas does. */
public final class MemoryReader implements RowSource {
  private static final int MOST_ROWS = 1 << 15;
  private static final int MOST_CELLS = 1 << 19;
  private static final int MOST_AHEAD = 6;

  private final MemoryTable table;
  private final ReadSession reading;
  private final List<Feeder> feeders;
  private @Nullable MemoryColumn time;
  private @Nullable MemoryColumn date;
  private final int blockRows;
  private final ReadAheadQueue<Integer, RowBlock> blocks = new ReadAheadQueue<>(this::read);
  private int queued;

  /** A column, the slot that it feeds and, if it holds arrays, what feeds their elements' slots. */
  private record Feeder(MemoryColumn column, int slot, @Nullable List<Feeder> parts) {}

  public MemoryReader(MemoryTable table, ReadSession reading) {
    this.table = table;
    this.reading = reading;
    reading.countIn("row");
    blockRows = Math.min(MOST_ROWS, MOST_CELLS / (reading.slots() + 1) + 1);
    List<ColumnHeading> headings = headings(table);
    bindTime(headings);
    feeders = bind(table, headings, reading);
  }

  private static List<ColumnHeading> headings(MemoryTable table) {
    return ColumnHeading.numberTwins(table.names().stream().map(ColumnHeading::of).toList());
  }

  private void bindTime(List<ColumnHeading> headings) {
    boolean unnamed = reading.options().time() == null;
    if (table.index() >= 0
        && unnamed
        && reading.options().period().isEmpty()
        && TimeColumn.find(headings) < 0) {
      ColumnHeading index = headings.get(table.index());
      headings.set(table.index(), new ColumnHeading(index.name(), "time", index.unit()));
    }
    int column = reading.columns().bindTime(headings);
    if (column == ColumnMatcher.ABSENT) {
      return;
    }
    int[] twins = unnamed ? TimeColumn.twins(headings, column) : new int[0];
    if (twins.length > 0) {
      throw new Fault(TimeColumn.choose(headings, column, twins[0]));
    }
    time = table.columns().apply(column);
    TimeStyle style = time.style();
    if (style != null) {
      reading.columns().bindTime(headings.get(column), TimeParser.stamps(style));
    } else if (time.kind() == MemoryColumn.Kind.TEXT) {
      int beside = TimeColumn.dateBeside(headings, column);
      date = beside == ColumnMatcher.ABSENT ? null : table.columns().apply(beside);
    }
  }

  private static List<Feeder> bind(
      MemoryTable table, List<ColumnHeading> headings, ReadSession reading) {
    int[] bound = reading.columns().bind(headings);
    List<Feeder> feeders = new ArrayList<>();
    for (int slot = 0; slot < bound.length; slot++) {
      if (bound[slot] != ColumnMatcher.ABSENT) {
        MemoryColumn column = table.columns().apply(bound[slot]);
        SetSlots set = reading.set(slot);
        MemoryTable elements = column.elements();
        List<Feeder> parts =
            set != null && set.isArray() && elements != null
                ? bind(elements, headings(elements), set.elements())
                : null;
        feeders.add(new Feeder(column, slot, parts));
      }
    }
    return feeders;
  }

  @Override
  public @Nullable RowBlock next() {
    // The first time settles how all are read, and a date beside the time is read in order.
    int ahead = queued == 0 || date != null ? 1 : MOST_AHEAD;
    for (; blocks.size() < ahead && queued < table.rows(); queued += blockRows) {
      blocks.add(queued);
    }
    reading.addBytesRead(0);
    try {
      return blocks.size() == 0 ? null : blocks.take();
    } catch (Fault fault) {
      throw reading.error(fault.reason());
    }
  }

  /** The block that follows so many rows. Threads may read several at once. */
  private RowBlock read(int done) {
    int count = Math.min(blockRows, table.rows() - done);
    RowBlock rows = reading.newRows(count);
    rows.setLineBase(done - 1);
    rows.add(1, count);
    if (time != null) {
      readTimes(time, done, rows, Objects.requireNonNull(reading.columns().times()));
    }
    for (Feeder feeder : feeders) {
      if (!feeder.column.copyAll(done, count, rows.slot(feeder.slot))) {
        readEach(feeder, done, rows);
      }
    }
    return rows;
  }

  private void readTimes(MemoryColumn column, int done, RowBlock rows, TimeParser times) {
    int row = 0;
    try {
      while (row < rows.size()) {
        long nanos = column.time(done + row, times);
        rows.setTime(
            row,
            date != null && times.isTimeOfDay() ? onDate(date, done + row, nanos, times) : nanos);
        row = row == 0 ? column.copyTimes(done, rows, times) : row + 1;
      }
    } catch (Fault fault) {
      throw reading.error(rows.line(row), fault.reason());
    }
  }

  private static long onDate(MemoryColumn date, int row, long clock, TimeParser times) {
    if (date.gap(row) != 0) {
      throw new Fault("the date is missing");
    }
    return switch (date.kind()) {
      case DATE ->
          times.onDate(
              clock,
              LocalDate.ofEpochDay(Math.floorDiv(date.whole(row), TimeParser.DAY)).toString());
      case TEXT, LONG -> times.onDate(clock, date.text(row));
      default -> throw new Fault("the column beside the time holds no dates");
    };
  }

  private void readEach(Feeder feeder, int done, RowBlock rows) {
    int row = 0;
    try {
      for (; row < rows.size(); row++) {
        if (feeder.parts == null) {
          feeder.column.copy(done + row, rows.slot(feeder.slot), row);
        } else if (feeder.column.gap(done + row) == 0) {
          readObjects(feeder, feeder.parts, done, rows, row);
        }
      }
    } catch (Fault fault) {
      throw reading.error(rows.line(row), reading.columns().inSlot(feeder.slot, fault).reason());
    }
  }

  private void readObjects(Feeder feeder, List<Feeder> parts, int done, RowBlock rows, int row) {
    SetSlots set = Objects.requireNonNull(reading.set(feeder.slot));
    int first = done + row == 0 ? 0 : (int) feeder.column.whole(done + row - 1);
    int end = (int) feeder.column.whole(done + row);
    set.limit(end - first);
    RowBlock elements = set.newElements();
    elements.add(1, end - first);
    for (Feeder part : parts) {
      for (int element = first; element < end; element++) {
        part.column.copy(element, elements.slot(part.slot), element - first);
      }
    }
    set.put(elements, rows, row);
  }

  @Override
  public void close() {
    blocks.dropAll();
  }
}
