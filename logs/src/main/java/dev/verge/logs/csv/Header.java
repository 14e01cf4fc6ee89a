package dev.verge.logs.csv;

import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.text.Block;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Heading;
import dev.verge.logs.values.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table's header, found among the titles and metadata at its top. It is the row that has most of
 * the names that are wanted; among equals, the widest one that stands right above data.
 *
 * @param width how many cells the header's row has, empty ones at its end included
 * @param data the first row of data, if the block has one
 * @param certain whether no later row could be a better header
 */
record Header(
    byte separator,
    List<Heading> headings,
    int width,
    int line,
    @Nullable Line data,
    long score,
    boolean certain) {
  /** The header must be among this many rows. */
  static final int MOST_ROWS = 1_000;

  /** The best header in a block; null if the block has no row. */
  static @Nullable Header find(Block block, Reading reading) {
    Header best = null;
    for (byte separator : new byte[] {',', ';', '\t'}) {
      Header found = new Search(block, separator, reading).run();
      if (found != null && (found.certain || best == null || found.score > best.score)) {
        best = found;
        if (found.certain) {
          break;
        }
      }
    }
    return best;
  }

  /** The search with one separator. */
  private static final class Search {
    private final Tokenizer tokens;
    private final byte separator;
    private final Reading reading;
    private final List<String> wanted = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private boolean ended;

    Search(Block block, byte separator, Reading reading) {
      tokens = new Tokenizer(block, separator);
      this.separator = separator;
      this.reading = reading;
      for (String name : reading.columns().wanted()) {
        wanted.add(Heading.fold(name));
      }
    }

    @Nullable Header run() {
      Header best = null;
      Line line;
      for (int index = 0; index < MOST_ROWS && (line = line(index)) != null; index++) {
        Header header = consider(line, index);
        if (header.certain) {
          return header;
        }
        if (best == null || header.score > best.score) {
          best = header;
        }
      }
      return best;
    }

    private Header consider(Line line, int index) {
      List<Heading> headings = line.headings();
      Set<String> names = new HashSet<>();
      for (Heading heading : headings) {
        names.add(Heading.fold(heading.base()));
        names.add(Heading.fold(heading.name()));
      }
      int named = 0;
      for (String name : wanted) {
        named += names.contains(name) ? 1 : 0;
      }
      String given = reading.options().time();
      boolean timed =
          given == null ? TimeColumn.find(headings) >= 0 : names.contains(Heading.fold(given));
      boolean labels = !line.hasValue();
      Line below = line(index + 1);
      if (labels && below != null && isUnits(below, headings)) {
        for (int column = 0; column < Math.min(headings.size(), below.cells().size()); column++) {
          headings.set(column, headings.get(column).withUnit(below.cells().get(column)));
        }
        below = line(index + 2);
      }
      boolean fits =
          below != null && below.width() >= headings.size() && below.cells().size() <= line.width();
      boolean aboveData = below != null && below.hasValue();
      boolean complete = named == wanted.size() && (timed || named > 0);
      boolean table = labels && fits && aboveData && headings.size() > 1;
      // A stream cannot wait for a better header: two signs of one are enough if it has all the
      // names, and a time column above data is if it has not.
      boolean twoSigns = labels ? fits || (timed && below != null) : fits && timed;
      boolean certain =
          reading.mode() == Reading.Mode.LIVE
              ? (complete && twoSigns) || (table && timed)
              : complete && table;
      long score = 2L * (named + (timed ? 1 : 0)) + (labels ? 3 : 0);
      score =
          ((score * 2 + (fits ? 1 : 0)) * 2 + (aboveData ? 1 : 0)) * (Tokenizer.MOST_CELLS + 1)
              + headings.size();
      return new Header(
          separator, headings, line.width(), line.linesBefore() + 1, below, score, certain);
    }

    /** Whether a row has no values, and a unit where a number or a time should be. */
    private boolean isUnits(Line line, List<Heading> headings) {
      if (line.hasValue()) {
        return false;
      }
      int time = TimeColumn.find(headings);
      for (int column = 0; column < Math.min(headings.size(), line.cells().size()); column++) {
        String cell = line.cells().get(column);
        if ((column == time || isWantedAsNumber(headings.get(column)))
            && !cell.isEmpty()
            && (cell.equals("-") || "([".indexOf(cell.charAt(0)) >= 0 || Units.isKnown(cell))) {
          return true;
        }
      }
      return false;
    }

    private boolean isWantedAsNumber(Heading heading) {
      for (int slot = 0; slot < wanted.size(); slot++) {
        if (reading.type(slot).isNumeric() && heading.resembles(wanted.get(slot))) {
          return reading.mode() != Reading.Mode.SURVEY;
        }
      }
      return false;
    }

    private @Nullable Line line(int index) {
      while (!ended && lines.size() <= index) {
        int before = tokens.lines();
        try {
          Line line = Line.read(tokens);
          ended = line == null;
          if (line != null) {
            lines.add(line);
          }
        } catch (Fault fault) {
          if (fault.reason().equals(Tokenizer.TOO_WIDE)) {
            throw reading.error(before + 1, fault.reason());
          }
          ended = true; // a stray quote, which another separator may explain
        }
      }
      return index < lines.size() ? lines.get(index) : null;
    }
  }
}
