package dev.verge.logs.parquet;

import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import dev.verge.VergeException;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.Columns;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Heading;
import dev.verge.logs.values.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A Parquet file. Only the columns in use are read. A struct's field is named {@code pose/x}. */
public final class Parquet implements RowSource {
  private static final int BATCH = 2 * Rows.BLOCK;
  private static final long FREE_ROWS = 50_000_000;
  private static final long MOST_ROWS_A_BYTE = 500;

  /** The library's remarks would land on standard error. A level lasts while its logger is held. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

  private final Reading reading;
  private final ParquetFileReader file;
  private final long size;
  private final Map<Integer, ColumnReader> readers = new TreeMap<>();
  private int timeColumn;
  private int[] columns = {};
  private long done;

  private Parquet(ParquetFileReader file, long size, Reading reading) {
    this.file = file;
    this.size = size;
    this.reading = reading;
  }

  public static RowSource open(Path path, Reading reading) throws IOException {
    LIBRARY_LOG.setLevel(Level.OFF);
    // Pages decoded far ahead outlive the young generation, which costs both time and memory.
    System.getProperties().putIfAbsent("hardwood.internal.maxOutstanding", "2");
    reading.countIn("row");
    long size = Files.size(path);
    Parquet parquet = null;
    try {
      parquet = new Parquet(ParquetFileReader.open(new GuardedFile(path)), size, reading);
      parquet.bind();
      return parquet;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      if (parquet != null) {
        parquet.close();
      }
      throw e instanceof Fault fault ? fault : damaged(e, reading);
    }
  }

  private void bind() {
    long claimed = file.getFileMetaData().numRows();
    if (claimed > FREE_ROWS && claimed / MOST_ROWS_A_BYTE > size) {
      throw new Fault("it expands to over " + MOST_ROWS_A_BYTE + " rows for each of its bytes");
    }
    List<ColumnSchema> flat =
        file.getFileSchema().getColumns().stream()
            .filter(column -> column.maxRepetitionLevel() == 0)
            .toList();
    List<Heading> headings =
        flat.stream()
            .map(column -> Heading.of(String.join("/", column.fieldPath().elements())))
            .toList();
    timeColumn = reading.columns().bindTime(headings);
    if (timeColumn != Columns.ABSENT) {
      TimeStyle style = Values.style(flat.get(timeColumn));
      if (style != null) {
        reading.columns().bindTime(headings.get(timeColumn), Times.stamps(style));
      }
    }
    columns = reading.columns().bind(headings);
    IntStream.concat(IntStream.of(timeColumn), IntStream.of(columns))
        .filter(column -> column != Columns.ABSENT)
        .distinct()
        .forEach(
            column ->
                readers.put(
                    column,
                    file.buildColumnReader(flat.get(column).columnIndex())
                        .batchSize(BATCH)
                        .build()));
  }

  @Override
  public @Nullable Rows next() {
    try {
      int count = -1;
      for (ColumnReader reader : readers.values()) {
        int rows = reader.nextBatch() ? reader.getRecordCount() : 0;
        if (count >= 0 && rows != count) {
          throw reading.error("it is damaged: its columns differ in length");
        }
        count = rows;
      }
      long total = file.getFileMetaData().numRows();
      if (count == 0 ? done != total : done + count > total) {
        throw reading.error(
            "it is damaged: it does not have the " + total + " rows that it claims");
      }
      return count <= 0 ? null : read(count, total);
    } catch (RuntimeException | OutOfMemoryError e) {
      throw damaged(e, reading);
    }
  }

  private Rows read(int count, long total) {
    Rows rows = reading.newRows(count);
    rows.setLineBase(done);
    rows.addLines(count);
    Times times = reading.columns().times();
    int row = 0;
    int slot = -1;
    try {
      if (times != null) {
        Values stamps = values(timeColumn);
        for (row = stamps.copyTimes(rows, times); row < count; row++) {
          rows.setTime(row, stamps.time(row, times));
        }
      }
      for (slot = 0; slot < columns.length; slot++) {
        if (columns[slot] != Columns.ABSENT) {
          Values values = values(columns[slot]);
          for (row = values.copyPlain(rows.slot(slot), count); row < count; row++) {
            values.copy(row, rows.slot(slot));
          }
        }
      }
    } catch (Fault fault) {
      throw reading.error(
          done + row + 1, (slot < 0 ? fault : reading.columns().inSlot(slot, fault)).reason());
    }
    done += count;
    reading.addBytesRead(
        (long) ((double) done / (double) total * (double) size) - reading.bytesRead());
    return rows;
  }

  private Values values(int column) {
    return new Values(Objects.requireNonNull(readers.get(column)));
  }

  /** The library trusts a file's lengths, so a damaged file can fail in any way. */
  private static VergeException damaged(Throwable failure, Reading reading) {
    if (failure instanceof VergeException known) {
      return known;
    }
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason =
        cause instanceof Error ? "a length in it is too large" : String.valueOf(cause.getMessage());
    return reading.error(
        "it is not a valid Parquet file: " + reason.lines().findFirst().orElse(""));
  }

  @Override
  public void close() {
    try (file) {
      readers.values().forEach(ColumnReader::close);
    } catch (IOException e) {
      throw reading.error(e);
    }
  }
}
