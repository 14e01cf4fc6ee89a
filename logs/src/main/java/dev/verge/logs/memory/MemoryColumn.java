package dev.verge.logs.memory;

import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.CellConverter;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Floats;
import dev.verge.logs.values.NumberParser;
import dev.verge.logs.values.TimeParser;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link MemoryTable}. Its buffers are read in place, in the machine's byte order.
 *
 * @param gaps a byte a row: 0 for a value, {@link #UNKNOWN} or {@link #EMPTY}; null if all are 0
 * @param labels the texts that a column of {@link Kind#TEXT} has
 * @param elements the rows of all the arrays that a column of {@link Kind#ARRAY} has, in order
 */
public record MemoryColumn(
    Kind kind,
    ByteBuffer values,
    @Nullable ByteBuffer gaps,
    List<String> labels,
    @Nullable MemoryTable elements) {
  /** A new value that is not known, as NaN is. */
  public static final byte UNKNOWN = 1;

  /** No new value, as in an empty cell. */
  public static final byte EMPTY = 2;

  /** What a row's value is. It takes eight bytes, except where that says otherwise. */
  public enum Kind {
    DOUBLE,
    /** Four bytes. */
    FLOAT,
    LONG,
    UNSIGNED,
    /** One byte. */
    BOOLEAN,
    /** Nanoseconds since 1970. */
    DATE,
    /** Nanoseconds. */
    DURATION,
    /** A position among the labels. */
    TEXT,
    /** Where the row's array ends among the elements. */
    ARRAY
  }

  public MemoryColumn {
    values = values.duplicate().order(ByteOrder.nativeOrder());
  }

  public static MemoryColumn of(Kind kind, ByteBuffer values, @Nullable ByteBuffer gaps) {
    return new MemoryColumn(kind, values, gaps, List.of(), null);
  }

  public static MemoryColumn ofTexts(ByteBuffer codes, @Nullable ByteBuffer gaps, String[] labels) {
    return new MemoryColumn(Kind.TEXT, codes, gaps, List.of(labels), null);
  }

  public static MemoryColumn ofArrays(
      ByteBuffer ends, @Nullable ByteBuffer gaps, MemoryTable elements) {
    return new MemoryColumn(Kind.ARRAY, ends, gaps, List.of(), elements);
  }

  /** How its times are shown, if it holds dates or durations. */
  @Nullable TimeStyle style() {
    return kind == Kind.DATE ? TimeStyle.DATE : kind == Kind.DURATION ? TimeStyle.SECONDS : null;
  }

  int gap(int row) {
    return gaps == null ? 0 : gaps.get(row);
  }

  long whole(int row) {
    return values.getLong(row * Long.BYTES);
  }

  String text(int row) {
    return kind == Kind.TEXT ? labels.get((int) whole(row)).strip() : Long.toString(whole(row));
  }

  long time(int row, TimeParser times) {
    if (gap(row) != 0) {
      throw new Fault("the time is missing");
    }
    return switch (kind) {
      case DOUBLE -> times.of(values.getDouble(row * Double.BYTES));
      case FLOAT -> times.of(Floats.widen(values.getFloat(row * Float.BYTES)));
      case LONG -> times.of(whole(row));
      case UNSIGNED ->
          whole(row) < 0
              ? times.of(new BigDecimal(Long.toUnsignedString(whole(row))))
              : times.of(whole(row));
      case DATE, DURATION -> whole(row);
      case TEXT -> {
        byte[] text = Ascii.padded(text(row));
        yield times.parse(text, 0, text.length - Ascii.SLACK, NumberParser.POINT);
      }
      case BOOLEAN, ARRAY -> throw new Fault("the time is neither a number nor a date");
    };
  }

  /**
   * Sets the times of a block whose first is set, for as long as that is quick. Returns the row of
   * the block at which it stopped.
   */
  int copyTimes(int first, RowBlock rows, TimeParser times) {
    if (gaps != null) {
      return 1;
    } else if (kind == Kind.DOUBLE) {
      return Math.max(1, times.ofAll(values.asDoubleBuffer().position(first), rows.times()));
    } else if (style() != null) {
      values.asLongBuffer().get(first, rows.times());
      return rows.size();
    }
    return 1;
  }

  /** Copies so many doubles at once, if the slot takes them as they are. */
  boolean copyAll(int first, int count, CellConverter cells) {
    return kind == Kind.DOUBLE
        && gaps == null
        && cells.setReals(values.asDoubleBuffer().position(first), count);
  }

  void copy(int row, CellConverter cells, int to) {
    int gap = gap(row);
    if (gap == UNKNOWN) {
      cells.setUnknown(to);
    } else if (gap != EMPTY) {
      switch (kind) {
        case DOUBLE -> cells.set(to, values.getDouble(row * Double.BYTES));
        case FLOAT -> cells.setFloat(to, values.getFloat(row * Float.BYTES));
        case LONG -> cells.set(to, whole(row));
        case UNSIGNED -> cells.setUnsigned(to, whole(row));
        case BOOLEAN -> cells.set(to, values.get(row) != 0);
        case DATE, DURATION -> cells.setSeconds(to, whole(row));
        case TEXT -> cells.set(to, labels.get((int) whole(row)));
        case ARRAY ->
            throw new Fault("it holds lists, which only 'objects NAME from \"COLUMN\"' can read");
      }
    }
  }
}
