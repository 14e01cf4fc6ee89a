package dev.verge.logs.csv;

import dev.verge.logs.csv.CsvHeader.Standing;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.text.TextBlock;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for a table's {@link CsvHeader}, on the guess that its cells have one separator. */
final class HeaderSearch {
  /** How many rows of units, sources and rules may stand between the header and the data. */
  private static final int MOST_LABEL_ROWS = 6;

  private final TextBlock block;
  private final CsvTokenizer tokens;
  private final byte separator;
  private final ReadSession reading;
  private final List<String> wanted;
  private final List<HeaderLine> lines = new ArrayList<>();
  private boolean ended;

  HeaderSearch(TextBlock block, byte separator, ReadSession reading) {
    tokens = new CsvTokenizer(block, separator);
    this.block = block;
    this.separator = separator;
    this.reading = reading;
    wanted = reading.columns().folded();
  }

  @Nullable CsvHeader run() {
    CsvHeader best = null;
    HeaderLine line;
    for (int index = 0; index < CsvHeader.MOST_ROWS && (line = line(index)) != null; index++) {
      CsvHeader header = consider(line, index);
      if (header != null && header.certain()) {
        return header;
      }
      if (header != null && (best == null || header.score() > best.score())) {
        best = header;
      }
    }
    return best;
  }

  private @Nullable CsvHeader consider(HeaderLine line, int index) {
    List<ColumnHeading> headings = line.headings();
    Set<String> names = new HashSet<>();
    for (ColumnHeading heading : headings) {
      names.add(ColumnHeading.fold(heading.base()));
      names.add(ColumnHeading.fold(heading.name()));
    }
    int named = 0;
    for (String name : wanted) {
      named += names.contains(name) ? 1 : 0;
    }
    int time = timeColumn(headings);
    boolean timed = time >= 0;
    boolean labels = !line.hasValue();
    List<HeaderLine> labelRows = labels || timed ? labelRows(index, headings, time) : List.of();
    takeUnits(line, labelRows, headings);
    int end = index + 1 + labelRows.size();
    HeaderLine below = line(end);
    // Any sentence has spaces, so they separate cells only where nothing else does, and only if
    // the row below agrees or the names leave no doubt.
    boolean agrees =
        below != null
            && (below.width() == line.width() || (timed && named > 0 && below.hasValue()));
    if (separator == ' ' && (!agrees || line.hasOtherSeparator() || hasTab(line))) {
      return null;
    }
    boolean fits =
        below != null && below.width() >= headings.size() && below.cells().size() <= line.width();
    boolean aboveData = below != null && below.hasValue();
    boolean complete = named == wanted.size() && (timed || named > 0);
    boolean table = labels && fits && aboveData && headings.size() > 1;
    // A stream cannot wait for a better header: two signs of one are enough if it has all the
    // names, and a time column above data is if it has not.
    boolean twoSigns = labels ? fits || (timed && below != null) : fits && timed;
    Standing standing = Standing.POSSIBLE;
    if (reading.mode() == ReadSession.Mode.LIVE
        ? (complete && twoSigns) || (table && timed)
        : complete && table) {
      standing = Standing.CERTAIN;
    } else if (table && timed) {
      standing = Standing.LIKELY;
    } else if (!labels && !timed && named == 0 && line.isDataLike(below)) {
      standing = Standing.DATA;
    }
    // With the wrong separator, any row that starts with a word is one label.
    boolean lone = headings.size() == 1 && named == 0 && !timed && !aboveData;
    long score = 2L * (named + (timed ? 1 : 0)) + (labels && !lone ? 3 : 0);
    score =
        ((score * 2 + (fits ? 1 : 0)) * 2 + (aboveData ? 1 : 0)) * (CsvTokenizer.MOST_CELLS + 1)
            + headings.size();
    return new CsvHeader(
        separator,
        headings,
        line.width(),
        line.linesBefore() + 1,
        List.copyOf(lines.subList(0, end)),
        below,
        score,
        standing);
  }

  private boolean hasTab(HeaderLine line) {
    int end = block.lineEnd(line.start());
    return Ascii.find(block.bytes(), line.start(), end, (byte) '\t') < end;
  }

  private int timeColumn(List<ColumnHeading> headings) {
    String given = reading.options().time();
    if (given == null) {
      return TimeColumn.find(headings);
    }
    String folded = ColumnHeading.fold(given);
    for (int column = 0; column < headings.size(); column++) {
      if (headings.get(column).resembles(folded)) {
        return column;
      }
    }
    return -1;
  }

  /**
   * The rows under a header that describe its columns. With a time column these are the rows that
   * have no time; without one, only a row of units can be told from data.
   */
  private List<HeaderLine> labelRows(int index, List<ColumnHeading> headings, int time) {
    List<HeaderLine> rows = new ArrayList<>();
    boolean sure = time >= 0 && reading.mode() == ReadSession.Mode.SURVEY;
    HeaderLine header = lines.get(index);
    for (HeaderLine row;
        rows.size() < (time < 0 ? 1 : MOST_LABEL_ROWS)
            && (row = line(index + 1 + rows.size())) != null
            && describes(row, header, time); ) {
      rows.add(row);
      for (int column = 0; !sure && column < Math.min(headings.size(), row.width()); column++) {
        String cell = row.cell(column);
        sure =
            !cell.isEmpty()
                && (isWantedAsNumber(headings.get(column))
                    ? time >= 0 || isUnit(cell)
                    : column == time && isUnit(cell));
      }
    }
    return sure ? rows : List.of();
  }

  private boolean describes(HeaderLine row, HeaderLine header, int time) {
    if (row.cells().size() > header.width()
        || (separator == ' ' && row.width() != header.width())) {
      return false;
    }
    if (row.hasValue()) {
      // A unit may be `1`, and a source a number.
      String cell = time < 0 ? "" : row.cell(time);
      return !cell.isEmpty() && Character.isLetter(cell.codePointAt(0)) && isUnit(cell);
    }
    // The real header may stand under a row of metadata that has the word too.
    return row.cells().equals(header.cells())
        || row.cells().stream().noneMatch(cell -> ColumnHeading.of(cell).resembles("time"));
  }

  /** Gives the headings the units in the row that has the most; failing that, in the first. */
  private static void takeUnits(
      HeaderLine header, List<HeaderLine> labelRows, List<ColumnHeading> headings) {
    HeaderLine units =
        labelRows.isEmpty()
            ? null
            : labelRows.stream()
                .filter(row -> !row.cells().equals(header.cells()) && !row.isRule())
                .max(Comparator.comparingLong(HeaderSearch::countUnits))
                .orElse(null);
    for (int column = 0; units != null && column < headings.size(); column++) {
      headings.set(column, headings.get(column).withUnit(units.cell(column)));
    }
  }

  private static long countUnits(HeaderLine row) {
    return row.cells().stream().filter(cell -> cell.length() > 0 && isUnit(cell)).count();
  }

  private static boolean isUnit(String cell) {
    return cell.equals("-")
        || "([".indexOf(cell.charAt(0)) >= 0
        || Units.isKnown(cell)
        || TimeColumn.namesOnlyAClock(cell);
  }

  private boolean isWantedAsNumber(ColumnHeading heading) {
    for (int slot = 0; slot < wanted.size() && reading.mode() != ReadSession.Mode.SURVEY; slot++) {
      if (reading.type(slot).isNumeric() && heading.resembles(wanted.get(slot))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable HeaderLine line(int index) {
    while (!ended && lines.size() <= index) {
      int before = tokens.lines();
      try {
        HeaderLine line = HeaderLine.read(tokens);
        ended = line == null;
        if (line != null) {
          lines.add(line);
        }
      } catch (Fault fault) {
        if (fault.reason().equals(CsvTokenizer.TOO_WIDE) && separator != ' ') {
          throw reading.error(before + 1, fault.reason());
        }
        ended = true; // a stray quote, which another separator may explain
      }
    }
    return index < lines.size() ? lines.get(index) : null;
  }
}
