package dev.verge.logs.excel;

import dev.verge.VergeException;
import dev.verge.logs.csv.CsvReader;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.text.BlockSplitter;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook: the one that the user names, or that has the inputs. */
public final class Workbook implements RowSource {
  private static final int MOST_SHEETS = 1_000;
  private static final int LISTED = 8;

  private final ReadableWorkbook book;
  private final long size;
  private final ReadSession reading;
  private final RowSource rows;

  private Workbook(ReadableWorkbook book, long size, ReadSession reading) {
    this.book = book;
    this.size = size;
    this.reading = reading;
    List<Sheet> sheets = book.getSheets().toList();
    if (sheets.isEmpty() || sheets.size() > MOST_SHEETS) {
      throw new Fault("it must have from 1 to " + MOST_SHEETS + " sheets");
    }
    Sheet sheet = choose(sheets);
    reading.countIn(sheets.size() == 1 ? "row" : "sheet " + name(sheet) + ", row");
    rows = table(sheet, reading);
  }

  public static RowSource open(Path path, ReadSession reading) throws IOException {
    long size = Files.size(path);
    var options = new ReadingOptions(WorkbookArchive.verify(path, size, reading), true);
    ReadableWorkbook book = SheetText.guarded(() -> new ReadableWorkbook(path.toFile(), options));
    try {
      return new Workbook(book, size, reading);
    } catch (RuntimeException e) {
      book.close();
      throw e;
    }
  }

  private RowSource table(Sheet sheet, ReadSession pass) {
    return CsvReader.openSheet(
        new BlockSplitter(new SheetText(sheet, book.isDate1904(), size), pass), pass);
  }

  /** Two sheets that fit equally well may be two drives, and neither may go unchecked. */
  private Sheet choose(List<Sheet> sheets) {
    String given = reading.options().sheet();
    if (given != null) {
      return sheets.stream()
          .filter(sheet -> given.equalsIgnoreCase(sheet.getName()))
          .findFirst()
          .orElseThrow(
              () -> new Fault("it has no sheet " + Fault.quote(given) + ", but " + names(sheets)));
    }
    List<Sheet> best = new ArrayList<>(sheets.subList(0, 1));
    int bestFit = -1;
    for (int index = 0; sheets.size() > 1 && index < sheets.size(); index++) {
      int fit = fit(sheets.get(index));
      if (fit > bestFit) {
        best.clear();
        bestFit = fit;
      }
      if (fit == bestFit && fit >= 0) {
        best.add(sheets.get(index));
      }
    }
    if (best.size() > 1) {
      throw new Fault(
          "the log could be in any of the sheets " + names(best) + "; name one with --sheet");
    }
    return best.getFirst();
  }

  /** Two for each input that a sheet has, and one for a time column; -1 if it has no table. */
  private int fit(Sheet sheet) {
    ReadSession trial = new ReadSession(reading.name(), reading.request(), ReadSession.Mode.SURVEY);
    try (RowSource source = table(sheet, trial)) {
      source.next();
    } catch (VergeException e) {
      if (trial.columns().names().isEmpty()) {
        return -1;
      }
    }
    int fit = trial.columns().times() == null ? 0 : 1;
    for (int slot = 0; slot < trial.slots(); slot++) {
      fit += trial.columns().feed(slot) == null ? 0 : 2;
    }
    return fit;
  }

  private static String name(Sheet sheet) {
    return Fault.quote(String.valueOf(sheet.getName()));
  }

  private static String names(List<Sheet> sheets) {
    return sheets.stream()
        .limit(LISTED)
        .map(Workbook::name)
        .collect(Collectors.joining(", ", "", sheets.size() > LISTED ? " and more" : ""));
  }

  @Override
  public @Nullable RowBlock next() {
    reading.addBytesRead(0);
    return rows.next();
  }

  @Override
  public void close() {
    try (book) {
      rows.close();
    } catch (IOException e) {
      throw reading.error(e);
    }
  }
}
