package dev.verge.runner.example;

import dev.verge.lang.syntax.Example;
import dev.verge.logs.LogOptions;
import dev.verge.logs.memory.MemoryColumn;
import dev.verge.logs.memory.MemoryTable;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.TimeParser;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes an example's table a log, to which the rules for a file's columns and cells apply. */
final class InlineTable {
  /** The name under which it is read. */
  static final Path PATH = Path.of("(table)");

  private static final Pattern PLACE = Pattern.compile("^\\(table\\):(?: row (\\d+):)?");
  private static final Pattern BARE_TIME = Pattern.compile("(?i)time|timestamp|seconds|(?-i:t)");

  private InlineTable() {}

  /**
   * Options that hold the table. As in a formula, a bare time is in seconds beyond doubt, and
   * without times the rows are a second apart.
   */
  static LogOptions options(List<Example.Row> table) {
    List<String> names = table.getFirst().cells();
    List<Example.Row> rows = table.subList(1, table.size());
    boolean timed = TimeColumn.find(names.stream().map(ColumnHeading::of).toList()) >= 0;
    return LogOptions.defaults()
        .withPeriod(timed ? OptionalLong.empty() : OptionalLong.of(TimeParser.SECOND))
        .withTimeUnit(names.stream().anyMatch(BARE_TIME.asMatchPredicate()) ? "s" : null)
        .withTables(
            Map.of(PATH, new MemoryTable(names, rows.size(), -1, index -> column(rows, index))));
  }

  private static MemoryColumn column(List<Example.Row> rows, int index) {
    String[] cells = rows.stream().map(row -> row.cells().get(index)).toArray(String[]::new);
    ByteBuffer codes =
        ByteBuffer.allocate(Long.BYTES * cells.length).order(ByteOrder.nativeOrder());
    ByteBuffer gaps = ByteBuffer.allocate(cells.length);
    for (int row = 0; row < cells.length; row++) {
      codes.putLong(Long.BYTES * row, row);
      gaps.put(row, cells[row].isEmpty() ? MemoryColumn.EMPTY : 0);
    }
    return MemoryColumn.ofTexts(codes, gaps, cells);
  }

  /** A message that begins with its place in the example's file. */
  static String locate(String message, Example example) {
    String file = example.at().source().name();
    Matcher place = PLACE.matcher(message);
    if (place.find() && !example.table().isEmpty()) {
      int row = place.group(1) == null ? 0 : 1 + Integer.parseInt(place.group(1));
      return file + ":" + example.table().get(row).line() + ":" + message.substring(place.end());
    }
    return message.startsWith(file + ":") ? message : example.at() + ": " + message;
  }
}
