package dev.verge.logs.csv;

import dev.verge.logs.values.Heading;
import dev.verge.logs.values.Numbers;
import dev.verge.logs.values.Times;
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
record Line(List<String> cells, int width, int start, int linesBefore) {
  /** Reads the next row that is not empty; null if there is none. */
  static @Nullable Line read(Tokenizer tokens) {
    while (true) {
      int start = tokens.position();
      int lines = tokens.lines();
      if (!tokens.next()) {
        return null;
      }
      int filled = tokens.count();
      while (filled > 0 && !tokens.select(filled - 1)) {
        filled--;
      }
      if (filled > 0) {
        List<String> cells = new ArrayList<>();
        for (int cell = 0; cell < filled; cell++) {
          cells.add(tokens.text(cell));
        }
        return new Line(cells, tokens.count(), start, lines);
      }
    }
  }

  /** Whether a cell looks like data rather than a name. */
  static boolean isValue(String cell) {
    int at = 0;
    while (at < cell.length() && "+-.,".indexOf(cell.charAt(at)) >= 0) {
      at++;
    }
    if (at == cell.length() || !Character.isDigit(cell.charAt(at))) {
      return cell.equalsIgnoreCase("true")
          || cell.equalsIgnoreCase("false")
          || Numbers.isUnknown(cell);
    }
    for (; at < cell.length(); at++) {
      if (Character.isLetter(cell.charAt(at)) && Character.toLowerCase(cell.charAt(at)) != 'e') {
        return Times.isDateOrClock(cell);
      }
    }
    return true;
  }

  boolean hasValue() {
    for (String cell : cells) {
      if (isValue(cell)) {
        return true;
      }
    }
    return false;
  }

  /** The cells as names. NumPy and gnuplot put a comment sign before the first. */
  List<Heading> headings() {
    List<Heading> headings = new ArrayList<>();
    for (String cell : cells) {
      boolean commented = headings.isEmpty() && cell.length() > 1 && cell.startsWith("#");
      headings.add(Heading.of(commented ? cell.substring(1).strip() : cell));
    }
    return headings;
  }
}
