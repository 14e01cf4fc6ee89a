package dev.verge.runner.embedded;

import dev.verge.Log;
import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.engine.state.LongQueue;
import dev.verge.logs.SavedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values over time, in columns that may have none in some rows. */
public final class ColumnTable {
  /** The caller holds about nine bytes for each, whether it has a value or not. */
  private static final long MOST_CELLS = 400_000_000;

  private final LongQueue times = new LongQueue();
  private final List<Column> columns = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** The cells of one column that have a value, each as a word. */
  public static final class Column {
    private final String name;
    private final Type type;
    private final LongQueue rows = new LongQueue();
    private final LongQueue words = new LongQueue();
    private final Map<String, Integer> labels = new LinkedHashMap<>();

    private Column(String name, Type type) {
      this.name = name;
      this.type = type == Type.RATIONAL ? Type.REAL : type == Type.EVENT ? Type.BOOL : type;
    }

    public String name() {
      return name;
    }

    /** One of real, int, bool and text. */
    public String type() {
      return type.label();
    }

    public long[] rows() {
      return array(rows);
    }

    /** A real's bits, an int, 0 or 1, or a position among the {@link #labels}. */
    public long[] words() {
      return array(words);
    }

    public String[] labels() {
      return labels.keySet().toArray(String[]::new);
    }

    void put(long row, double value) {
      if (type == Type.REAL) {
        putWord(row, Double.doubleToRawLongBits(value));
      } else if (!Double.isNaN(value)) {
        putWord(row, value == 0 ? 0 : 1);
      }
    }

    /** Takes a value as {@link dev.verge.Output#exact} gives it. */
    void put(long row, @Nullable Object value) {
      switch (value) {
        case Double real -> put(row, real.doubleValue());
        case Rational exact -> put(row, exact.doubleValue());
        case Boolean truth -> putWord(row, truth ? 1 : 0);
        case Long whole -> putWord(row, whole);
        case String text -> putWord(row, labels.computeIfAbsent(text, unused -> labels.size()));
        case null, default -> put(row, Double.NaN);
      }
    }

    /** Takes a piece of a log whose first row is that of the table. */
    void putAll(long first, Log.Column piece) {
      for (int row = 0; row < piece.size(); row++) {
        if (piece.has(row) && piece instanceof Log.Reals reals) {
          put(first + row, reals.values()[row]);
        } else if (piece.has(row)) {
          put(first + row, SavedValues.value(piece, row));
        }
      }
    }

    private void putWord(long row, long word) {
      rows.add(row);
      words.add(word);
    }
  }

  ColumnTable() {}

  Column addColumn(String name, Type type) {
    columns.add(new Column(name, type));
    return columns.getLast();
  }

  /** Adds rows, and returns the number of the first. */
  long addRows(long[] nanos) {
    long first = times.end();
    requireRoom(first + nanos.length);
    for (long time : nanos) {
      times.add(time);
    }
    return first;
  }

  private void requireRoom(long rows) {
    if (rows * columns.size() > MOST_CELLS) {
      throw new VergeException(
          String.format(
              Locale.ROOT,
              "%,d rows of %,d columns are over the limit of %,d cells; choose fewer signals, or a part with start and end",
              rows,
              columns.size(),
              MOST_CELLS));
    }
  }

  void addNote(String note) {
    notes.add(note);
  }

  public long[] times() {
    return array(times);
  }

  public Column[] columns() {
    return columns.toArray(Column[]::new);
  }

  /** What the reader should be told, such as that the log is cut short. */
  public String[] notes() {
    return notes.toArray(String[]::new);
  }

  private static long[] array(LongQueue queue) {
    long[] all = new long[(int) queue.end()];
    Arrays.setAll(all, queue::get);
    return all;
  }
}
