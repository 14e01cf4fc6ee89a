package dev.verge.logs.rows;

import dev.verge.Log;
import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Conversion;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Numbers;
import dev.verge.logs.values.Times;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One slot's values in a block of rows. Whatever a format holds is turned here into the input's
 * type, or refused with a {@link Fault}.
 */
public final class Cells {
  private final Type type;
  private final boolean lenient;
  private final @Nullable ModeNames modes;
  private boolean[] present;
  private final Spellings spellings;

  // Those that the type does not use are empty.
  private double[] reals;
  private long[] wholes;
  private @Nullable Object[] objects;

  /** If lenient, the type is {@code real}, and what is not a number is kept as text. */
  Cells(Type type, boolean lenient, @Nullable ModeNames modes, Spellings spellings, int capacity) {
    this.spellings = spellings;
    this.modes = modes;
    this.type = type;
    this.lenient = lenient;
    present = new boolean[capacity];
    reals = new double[holdsObjects() || type == Type.INT ? 0 : capacity];
    wholes = new long[type == Type.INT ? capacity : 0];
    objects = new Object[holdsObjects() || lenient ? capacity : 0];
  }

  public boolean has(int row) {
    return present[row];
  }

  /** The value in a {@code real} slot. */
  public double real(int row) {
    return reals[row];
  }

  /** The text in a {@code text} or lenient slot; null if it has none. */
  public @Nullable String text(int row) {
    return (String) objects[row];
  }

  /** Sets a cell from its text, which is not empty. */
  public void parse(int row, byte[] bytes, int from, int to, Numbers convention) {
    if (type == Type.REAL && !lenient) {
      putReal(row, convention.real(bytes, from, to));
    } else {
      parseOther(row, bytes, from, to, convention);
    }
  }

  /** Sets the cells that are plain reals, from a row on, and returns the row where it stopped. */
  public int parsePlain(int from, Spans cells, Numbers convention) {
    int row = from;
    for (; type == Type.REAL && row < cells.end(); row++) {
      double value = convention.plain(cells.bytes(), cells.from(row), cells.to(row));
      if (Double.isNaN(value)) {
        break;
      }
      putReal(row, value);
    }
    return row;
  }

  private void parseOther(int row, byte[] bytes, int from, int to, Numbers convention) {
    switch (type) {
      case INT -> put(row, convention.whole(bytes, from, to));
      case RATIONAL -> putObject(row, convention.exact(bytes, from, to));
      case TEXT -> putObject(row, spellings.of(bytes, from, to));
      case REAL, BOOL, EVENT -> {
        if (bytes[from] <= '9' || !word(row, spellings.of(bytes, from, to))) {
          numberOrText(row, bytes, from, to, convention);
        }
      }
    }
  }

  /** Sets a text that does not start as numbers do, unless it may name one. */
  private boolean word(int row, String text) {
    String word = text.toLowerCase(Locale.ROOT);
    switch (word) {
      case "true", "yes", "on" -> set(row, true, text);
      case "false", "no", "off" -> set(row, false, text);
      default -> {
        if (Numbers.isUnknown(word) || word.startsWith("inf")) {
          return false;
        }
        setOtherText(row, text);
      }
    }
    return true;
  }

  private void setOtherText(int row, String text) {
    if (type == Type.BOOL) {
      throw new Fault(Fault.quote(text) + " is neither true, false nor a number");
    }
    set(row, true, text);
  }

  private void numberOrText(int row, byte[] bytes, int from, int to, Numbers convention) {
    try {
      set(row, convention.real(bytes, from, to));
    } catch (Fault fault) {
      setOtherText(row, spellings.of(bytes, from, to));
    }
  }

  public void set(int row, double value) {
    if (type == Type.REAL) {
      putReal(row, value);
    } else if (type == Type.BOOL || type == Type.EVENT) {
      putReal(row, Math.abs(Math.signum(value)));
    } else if (Double.isNaN(value)) {
      setUnknown(row);
    } else if (Math.abs(value) < 0x1p63 && value == Math.rint(value)) {
      set(row, (long) value);
    } else {
      set(row, Double.toString(value));
    }
  }

  /** Sets some rows from the bits of doubles, if the slot takes them as they are; else false. */
  public boolean setBits(long[] bits, int from, int to) {
    if (type != Type.REAL) {
      return false;
    }
    for (int row = from; row < to; row++) {
      reals[row] = Double.longBitsToDouble(bits[row]);
    }
    Arrays.fill(present, from, to, true);
    return true;
  }

  public void set(int row, BigDecimal value) {
    if (type == Type.REAL) {
      putReal(row, value.doubleValue());
    } else {
      set(row, value.toPlainString());
    }
  }

  public void setSeconds(int row, long nanos) {
    if (type == Type.REAL && Math.abs(nanos) < 1L << 53) {
      putReal(row, (double) nanos / Times.SECOND);
    } else {
      set(row, Times.seconds(nanos));
    }
  }

  public void set(int row, long value) {
    switch (type) {
      case REAL, BOOL, EVENT -> set(row, (double) value);
      case INT -> put(row, value != Long.MIN_VALUE ? value : Numbers.whole(Rational.of(value)));
      case RATIONAL -> putObject(row, Rational.of(value));
      case TEXT -> putObject(row, Long.toString(value));
    }
  }

  /** Sets the 64 bits of a number that has no sign. */
  public void setUnsigned(int row, long value) {
    if (value >= 0) {
      set(row, value);
    } else {
      set(row, Long.toUnsignedString(value));
    }
  }

  public void set(int row, boolean value) {
    set(row, value, value ? "true" : "false");
  }

  private void set(int row, boolean value, String spelling) {
    if (type == Type.TEXT || lenient) {
      putObject(row, spelling);
    } else {
      set(row, value ? 1L : 0L);
    }
  }

  /** Sets a text, which is read as a number if the type asks for one. */
  public void set(int row, String value) {
    if (type == Type.TEXT) {
      putObject(row, value);
    } else if (!value.isBlank()) {
      byte[] bytes = Ascii.padded(value.strip());
      parse(row, bytes, 0, bytes.length - Ascii.SLACK, Numbers.POINT);
    }
  }

  /** Sets a text from a range of UTF-8. */
  public void setText(int row, byte[] bytes, int from, int to) {
    set(row, spellings.of(bytes, from, to));
  }

  /** Sets a new value that is not known. An event that is not there has not happened. */
  public void setUnknown(int row) {
    switch (type) {
      case REAL, BOOL -> putReal(row, Double.NaN);
      case INT -> put(row, Log.Integers.UNKNOWN);
      case RATIONAL, TEXT -> putObject(row, null);
      case EVENT -> {}
    }
  }

  /** Sets a cell of a {@code rational} slot. */
  public void setFraction(int row, Rational value) {
    putObject(row, value);
  }

  /** Empties a cell. */
  public void clear(int row) {
    present[row] = false;
    if (objects.length > 0) {
      objects[row] = null;
    }
  }

  /** Changes the unit of one cell. */
  public void convert(int row, Conversion conversion) {
    if (!present[row]) {
      return;
    }
    if (type == Type.REAL) {
      putReal(row, conversion.apply(real(row)));
    } else if (type == Type.INT && wholes[row] != Log.Integers.UNKNOWN) {
      put(row, Numbers.whole(conversion.apply(Rational.of(wholes[row]))));
    } else if (type == Type.RATIONAL && objects[row] instanceof Rational value) {
      putObject(row, conversion.apply(value));
    }
  }

  /** The first rows. The arrays may be the slot's own, so it must not change afterwards. */
  public Log.Column column(int size) {
    boolean full =
        size == 0 || (present[0] && Arrays.equals(present, 0, size - 1, present, 1, size));
    boolean[] has = full ? null : Arrays.copyOf(present, size);
    return switch (type) {
      case INT -> new Log.Integers(Arrays.copyOf(wholes, size), has);
      case RATIONAL -> new Log.Rationals(Arrays.copyOf(objects, size, Rational[].class), has);
      case TEXT -> new Log.Texts(Arrays.copyOf(objects, size, String[].class), has);
      case REAL, BOOL, EVENT ->
          new Log.Reals(size == reals.length ? reals : Arrays.copyOf(reals, size), has);
    };
  }

  /** Takes another slot's cell, unless that is empty. */
  void copy(int row, Cells other, int otherRow) {
    if (other.present[otherRow]) {
      present[row] = true;
      if (reals.length > 0) {
        reals[row] = other.reals[otherRow];
      } else if (wholes.length > 0) {
        wholes[row] = other.wholes[otherRow];
      }
      if (objects.length > 0) {
        objects[row] = other.objects[otherRow];
      }
    }
  }

  /** Whether two cells are equal, or one is empty. */
  boolean agrees(int row, Cells other, int otherRow) {
    if (!present[row] || !other.present[otherRow]) {
      return true;
    }
    if (holdsObjects()) {
      return Objects.equals(objects[row], other.objects[otherRow]);
    }
    if (type == Type.INT) {
      return wholes[row] == other.wholes[otherRow];
    }
    return reals[row] == other.reals[otherRow]
        || (Double.isNaN(reals[row]) && Double.isNaN(other.reals[otherRow]));
  }

  void resize(int capacity) {
    present = Arrays.copyOf(present, capacity);
    reals = Arrays.copyOf(reals, holdsObjects() || type == Type.INT ? 0 : capacity);
    wholes = Arrays.copyOf(wholes, type == Type.INT ? capacity : 0);
    objects = Arrays.copyOf(objects, holdsObjects() || lenient ? capacity : 0);
  }

  private boolean holdsObjects() {
    return type == Type.TEXT || type == Type.RATIONAL;
  }

  private void putReal(int row, double value) {
    reals[row] = value;
    present[row] = true;
  }

  private void put(int row, long value) {
    if (modes != null && value != Log.Integers.UNKNOWN) {
      modes.check(Long.toString(value));
    }
    wholes[row] = value;
    present[row] = true;
  }

  private void putObject(int row, @Nullable Object value) {
    if (modes != null && value instanceof String name) {
      modes.check(name);
    }
    objects[row] = value;
    present[row] = true;
  }
}
