package dev.verge.logs.parquet;

import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.Columns;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Heading;
import dev.verge.logs.values.Times;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A Parquet file. Only the columns in use are read. A struct's field is named {@code pose/x}. */
public final class Parquet implements RowSource {
  private static final int MOST_ROWS_A_BLOCK = 1 << 16;
  private static final int MOST_CELLS_A_BLOCK = 1 << 19;
  private static final int MOST_PAGES_AHEAD = 32;
  private static final long FREE_ROWS = 50_000_000;
  private static final long MOST_ROWS_A_BYTE = 500;

  private final Storage storage;
  private final Reading reading;
  private final long total;
  private final List<Column> columns = new ArrayList<>();
  private final NavigableMap<Integer, Pages> pages = new TreeMap<>();
  private final long[] bits;
  private final long[] depths;
  private long done;

  private Parquet(Storage storage, Reading reading) {
    this.storage = storage;
    this.reading = reading;
    Struct footer = storage.footer();
    total = footer.number(3);
    if (total > FREE_ROWS && total / MOST_ROWS_A_BYTE > storage.size()) {
      throw new Fault("it expands to over " + MOST_ROWS_A_BYTE + " rows for each of its bytes");
    }
    bind(Field.allOf(footer.list(2)));
    addRowGroups(footer.list(4));
    int most = Math.min(MOST_ROWS_A_BLOCK, MOST_CELLS_A_BLOCK / (reading.slots() + 1) + 1);
    bits = new long[(int) Math.min(total, most)];
    depths = new long[bits.length];
  }

  public static RowSource open(Path path, Reading reading) throws IOException {
    reading.countIn("row");
    Storage storage = new Storage(path);
    try {
      return new Parquet(storage, reading);
    } catch (RuntimeException e) {
      storage.close();
      throw e;
    }
  }

  private void bind(List<Field> fields) {
    List<Heading> headings = fields.stream().map(field -> Heading.of(field.name())).toList();
    int time = reading.columns().bindTime(headings);
    Map<Integer, List<Integer>> slots = new LinkedHashMap<>();
    if (time != Columns.ABSENT) {
      slots.put(time, new ArrayList<>());
      TimeStyle style = fields.get(time).style();
      if (style != null) {
        reading.columns().bindTime(headings.get(time), Times.stamps(style));
      }
    }
    int[] bound = reading.columns().bind(headings);
    for (int slot = 0; slot < bound.length; slot++) {
      if (bound[slot] != Columns.ABSENT) {
        slots.computeIfAbsent(bound[slot], column -> new ArrayList<>()).add(slot);
      }
    }
    slots.forEach(
        (column, fed) -> {
          Field field = fields.get(column);
          Pages own = new Pages(storage, field, Math.min(3, MOST_PAGES_AHEAD / slots.size()));
          pages.put(field.index(), own);
          int[] targets = fed.stream().mapToInt(Integer::intValue).toArray();
          columns.add(new Column(field, storage, own, reading, column == time, targets));
        });
  }

  private void addRowGroups(Iterator<Struct> groups) {
    long left = total;
    while (groups.hasNext() && left >= 0) {
      Struct group = groups.next();
      long rows = group.number(3);
      left = rows < 0 ? -1 : left - rows;
      Iterator<Struct> chunks = group.list(1);
      for (int index = 0; rows > 0 && pages.ceilingKey(index) != null; index++) {
        Struct chunk = chunks.next();
        Pages column = pages.get(index);
        if (column != null) {
          column.add(chunk, rows);
        }
      }
    }
    if (left != 0) {
      throw Input.damaged("it does not have the " + total + " rows that it claims");
    }
  }

  @Override
  public @Nullable Rows next() {
    if (done == total) {
      return null;
    }
    int count = (int) Math.min(bits.length, total - done);
    Rows rows = reading.newRows(count);
    rows.setLineBase(done);
    rows.add(1, count);
    try {
      for (Column column : columns) {
        column.read(rows, bits, depths);
      }
    } catch (Fault fault) {
      throw reading.error(fault.reason());
    }
    done += count;
    reading.addBytesRead(
        (long) ((double) done / (double) total * (double) storage.size()) - reading.bytesRead());
    return rows;
  }

  @Override
  public void close() {
    pages.values().forEach(Pages::close);
    try {
      storage.close();
    } catch (IOException e) {
      throw reading.error(e);
    }
  }
}
