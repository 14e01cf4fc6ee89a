package dev.verge.logs.parquet;

import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file. Only the columns in use are read. A struct's field is named {@code pose/x}, and a
 * list's element {@code q[1]}.
 */
public final class ParquetReader implements RowSource {
  private static final int MOST_ROWS_A_BLOCK = 1 << 16;
  private static final int MOST_CELLS_A_BLOCK = 1 << 19;
  private static final int MOST_PAGES_AHEAD = 32;
  private static final long FREE_ROWS = 50_000_000;
  private static final long MOST_ROWS_A_BYTE = 500;

  private final ParquetBytes storage;
  private final ReadSession reading;
  private final long total;
  private final BoundColumns columns;
  private final NavigableMap<Integer, List<PageLoader>> pages = new TreeMap<>();
  private final long[] bits;
  private final long[] depths;
  private long done;

  private ParquetReader(ParquetBytes storage, ReadSession reading) {
    this.storage = storage;
    this.reading = reading;
    ThriftStruct footer = storage.footer();
    total = footer.number(3);
    limit(total);
    Map<String, String> metadata = new HashMap<>();
    if (footer.has(5)) {
      footer
          .list(5)
          .forEachRemaining(pair -> metadata.put(pair.text(1), pair.has(2) ? pair.text(2) : ""));
    }
    List<ParquetField> fields =
        withDurations(ParquetField.allOf(footer.list(2)), metadata.get("ARROW:schema"));
    columns = new BoundColumns(fields, metadata.get("pandas"), this::decoders, reading);
    addRowGroups(footer.list(4));
    int most = Math.min(MOST_ROWS_A_BLOCK, MOST_CELLS_A_BLOCK / (reading.slots() + 1) + 1);
    bits = new long[(int) Math.min(total, most)];
    depths = new long[bits.length];
  }

  public static RowSource open(Path path, ReadSession reading) throws IOException {
    reading.countIn("row");
    ParquetBytes storage = new ParquetBytes(path);
    try {
      return new ParquetReader(storage, reading);
    } catch (RuntimeException e) {
      storage.close();
      throw e;
    }
  }

  private void limit(long entries) {
    if (entries > FREE_ROWS && entries / MOST_ROWS_A_BYTE > storage.size()) {
      throw new Fault(
          "it expands to over " + MOST_ROWS_A_BYTE + " rows or elements for each of its bytes");
    }
  }

  private static List<ParquetField> withDurations(
      List<ParquetField> fields, @Nullable String arrow) {
    if (arrow == null || fields.stream().noneMatch(ParquetField::mayBeDuration)) {
      return fields;
    }
    Map<String, Long> units = ArrowSchema.durations(arrow);
    List<ParquetField> typed = new ArrayList<>();
    for (ParquetField field : fields) {
      Long unit = field.mayBeDuration() ? units.get(field.name()) : null;
      typed.add(unit == null ? field : field.asDuration(unit));
    }
    return typed;
  }

  private PageDecoders decoders(ParquetField field) {
    PageLoader own =
        new PageLoader(storage, field, Math.min(3, MOST_PAGES_AHEAD / (reading.slots() + 1)));
    pages.computeIfAbsent(field.index(), index -> new ArrayList<>()).add(own);
    return new PageDecoders(field, storage, own);
  }

  private void addRowGroups(Iterator<ThriftStruct> groups) {
    Map<PageLoader, Long> entries = new HashMap<>();
    long left = total;
    while (groups.hasNext() && left >= 0) {
      ThriftStruct group = groups.next();
      long rows = group.number(3);
      left = rows < 0 ? -1 : left - rows;
      Iterator<ThriftStruct> chunks = group.list(1);
      for (int index = 0; rows > 0 && pages.ceilingKey(index) != null; index++) {
        ThriftStruct chunk = chunks.next();
        for (PageLoader column : pages.getOrDefault(index, List.of())) {
          limit(entries.merge(column, column.add(chunk, rows), Long::sum));
        }
      }
    }
    if (left != 0) {
      throw ByteCursor.damaged("it does not have the " + total + " rows that it claims");
    }
  }

  @Override
  public @Nullable RowBlock next() {
    if (done == total) {
      return null;
    }
    int count = (int) Math.min(bits.length, total - done);
    RowBlock rows = reading.newRows(count);
    rows.setLineBase(done);
    rows.add(1, count);
    try {
      columns.read(rows, done, bits, depths);
      if (done + count == total) {
        columns.requireEnd();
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
    pages.values().forEach(column -> column.forEach(PageLoader::close));
    reading.close(storage);
  }
}
