package dev.verge.logs.csv;

import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.NumberParser;
import dev.verge.logs.values.TimeParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row near the top of a table, without its trailing empty cells.
 *
 * @param width how many cells it has with them
 * @param start where it starts in its block
 * @param linesBefore how many lines come before it
 */
record HeaderLine(List<String> cells, int width, int start, int linesBefore) {
  /** Reads the next row that is not empty; null if there is none. */
  static @Nullable HeaderLine read(CsvTokenizer tokens) {
    while (true) {
      int start = tokens.position();
      int lines = tokens.lines();
      if (!tokens.next()) {
        return null;
      }
      List<String> cells = cells(tokens);
      if (!cells.isEmpty()) {
        return new HeaderLine(
            cells, tokens.isSpaced() ? cells.size() : tokens.count(), start, lines);
      }
    }
  }

  /** The cells of the row at which a tokenizer stands. Files that were joined keep their marks. */
  static List<String> cells(CsvTokenizer tokens) {
    int filled = tokens.count();
    while (filled > 0 && !tokens.select(filled - 1)) {
      filled--;
    }
    List<String> cells = new ArrayList<>();
    for (int cell = 0; cell < filled; cell++) {
      String text = tokens.text(cell);
      cells.add(cell == 0 && text.startsWith("\ufeff") ? text.substring(1) : text);
    }
    return tokens.isSpaced() && filled > 0 ? joinUnits(cells) : cells;
  }

  /** Where spaces separate cells, {@code # time [s] speed [m s-1]} has two. */
  private static List<String> joinUnits(List<String> words) {
    List<String> cells = new ArrayList<>();
    int first = words.size() > 1 && words.getFirst().matches("[#%]") ? 1 : 0;
    boolean named = !opens(words.get(first));
    StringBuilder cell = new StringBuilder(words.get(first));
    boolean open = !named && !closes(words.get(first));
    for (String word : words.subList(first + 1, words.size())) {
      if (open || (named && opens(word))) {
        cell.append(' ');
      } else {
        cells.add(cell.toString());
        cell.setLength(0);
      }
      cell.append(word);
      open = (open || opens(word)) && !closes(word);
    }
    cells.add(cell.toString());
    return cells;
  }

  private static boolean opens(String word) {
    return word.startsWith("[") || word.startsWith("(");
  }

  private static boolean closes(String word) {
    return word.endsWith("]") || word.endsWith(")");
  }

  /** Whether a cell looks like data rather than a name. */
  static boolean isValue(String cell) {
    int at = 0;
    while (at < cell.length() && "+-.,\u2212".indexOf(cell.charAt(at)) >= 0) {
      at++;
    }
    if (at == cell.length() || !Character.isDigit(cell.charAt(at))) {
      return cell.equalsIgnoreCase("true")
          || cell.equalsIgnoreCase("false")
          || (NumberParser.isUnknown(cell) && !NumberParser.isPlaceholder(cell))
          || TimeParser.isSpelt(cell);
    }
    for (; at < cell.length(); at++) {
      if (Character.isLetter(cell.charAt(at)) && Character.toLowerCase(cell.charAt(at)) != 'e') {
        return cell.matches("0[xX]\\p{XDigit}+") || TimeParser.isSpelt(cell);
      }
    }
    return true;
  }

  /** A cell's text, which is empty past the row's end. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** Whether this is a row of dashes, as under the header of a table that is meant to be read. */
  boolean isRule() {
    return cells.stream().allMatch(cell -> cell.matches("[-=:]*"));
  }

  boolean hasOtherSeparator() {
    return cells.stream().anyMatch(cell -> cell.matches("(?s).*[,;|].*"));
  }

  /** Whether this row has values in just the columns that another has them in, and in the first. */
  boolean hasShapeOf(HeaderLine other) {
    boolean same = cells.size() == other.cells.size() && isValue(cells.getFirst());
    for (int column = 0; same && column < cells.size(); column++) {
      same = isValue(cell(column)) == isValue(other.cell(column));
    }
    return same;
  }

  /** Whether this row has no name above a value of the one below. */
  boolean isDataLike(@Nullable HeaderLine below) {
    for (int column = 0; column < cells.size(); column++) {
      String other = below == null ? "" : below.cell(column);
      if (isValue(other)
          && !cell(column).isEmpty()
          && !isValue(cell(column))
          && !NumberParser.isUnknown(cell(column))) {
        return false;
      }
    }
    return true;
  }

  boolean hasValue() {
    return cells.stream().anyMatch(HeaderLine::isValue);
  }

  /** The cells as names. NumPy and gnuplot put a comment sign before the first. */
  List<ColumnHeading> headings() {
    List<ColumnHeading> headings = new ArrayList<>();
    for (String cell : cells) {
      boolean commented = headings.isEmpty() && cell.length() > 1 && cell.startsWith("#");
      headings.add(ColumnHeading.of(commented ? cell.substring(1).strip() : cell));
    }
    return ColumnHeading.numberTwins(headings);
  }
}
