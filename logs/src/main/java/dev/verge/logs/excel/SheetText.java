package dev.verge.logs.excel;

import dev.verge.logs.text.BlockSplitter;
import dev.verge.logs.text.PieceStream;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** A sheet as CSV, in which line n is row n. */
final class SheetText extends PieceStream {
  // Excel's own limit on columns, and 16 times that on rows.
  private static final int MOST_COLUMNS = 1 << 14;
  private static final int MOST_ROWS = 1 << 24;

  /** Excel writes 17 digits, so 0.3 may be 0.29999999999999999. Shorter ones are as typed. */
  private static final int TYPED_LENGTH = 16;

  private final Stream<Row> stream;
  private final Iterator<Row> rows;
  private final SerialDates dates;
  private final long size;
  private long written;
  private int lines;
  private int width;

  /** A call into the library. */
  interface LibraryCall<T> {
    T run() throws IOException;
  }

  SheetText(Sheet sheet, boolean from1904, long size) {
    this.size = size;
    dates = new SerialDates(from1904);
    stream = guarded(sheet::openStream);
    rows = stream.iterator();
  }

  /** The library throws whatever bad XML leads it to. */
  static <T> T guarded(LibraryCall<T> call) {
    try {
      return call.run();
    } catch (Fault fault) {
      throw fault;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      String cause = String.valueOf(e.getMessage());
      throw new Fault(
          cause.equals("Unknown cell type : d")
              ? "it has dates as Strict Open XML writes them; save it as an ordinary Excel workbook"
              : "it is damaged, or is not a workbook: " + Fault.quote(cause));
    } catch (OutOfMemoryError e) {
      throw new Fault("it is damaged, or its texts do not fit in memory");
    }
  }

  @Override
  protected @Nullable ByteBuffer nextPiece() {
    byte[] line = guarded(this::nextLine).getBytes(StandardCharsets.UTF_8);
    written += line.length;
    WorkbookArchive.limit(written, size);
    return line.length == 0 ? null : ByteBuffer.wrap(line);
  }

  /** Empty at the end. */
  private String nextLine() {
    if (!rows.hasNext()) {
      return "";
    }
    Row row = rows.next();
    if (row.getRowNum() > MOST_ROWS || row.getCellCount() > MOST_COLUMNS) {
      throw new Fault("it has a cell that lies outside any sheet");
    }
    StringBuilder line = new StringBuilder("\n".repeat(Math.max(0, row.getRowNum() - lines - 1)));
    lines = Math.max(lines + 1, row.getRowNum());
    int commas = 0;
    for (int column = 0; column < row.getCellCount(); column++) {
      String text = text(row.getCell(column));
      if (!text.isEmpty()) {
        line.repeat(',', column - commas).append(text);
        commas = column;
        width = Math.max(width, column);
      }
      if (line.length() > MOST_ROWS + BlockSplitter.LONGEST_ROW) {
        throw new Fault("it has a row of over " + (BlockSplitter.LONGEST_ROW >> 20) + " MB");
      }
    }
    return line.repeat(',', width - commas).append('\n').toString();
  }

  private String text(@Nullable Cell cell) {
    String raw = cell == null ? null : cell.getRawValue();
    if (cell == null || raw == null || raw.isEmpty()) {
      // The library cannot tell a formula that gave "" from one that was never worked out.
      return cell != null && cell.getType() == CellType.FORMULA ? "#N/A" : "";
    }
    if (cell.getValue() instanceof Boolean truth) {
      return truth.toString();
    }
    if (cell.getValue() instanceof BigDecimal) {
      String date = dates.spell(raw, cell.getDataFormatId(), cell.getDataFormatString());
      return date != null ? date : raw.length() <= TYPED_LENGTH ? raw : shortest(raw);
    }
    return '"'
        + raw.replace("\"", "\"\"").replace("\r\n", " ").replace('\n', ' ').replace('\r', ' ')
        + '"';
  }

  private static String shortest(String number) {
    double value = Double.parseDouble(number);
    boolean whole = number.chars().allMatch(digit -> digit == '-' || Character.isDigit(digit));
    return whole || !Double.isFinite(value) ? number : BigDecimal.valueOf(value).toString();
  }

  @Override
  public void close() {
    stream.close();
  }
}
