package dev.verge.logs.rows;

import dev.verge.Log;
import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Conversion;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Numbers;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One slot's values in a block of rows. Whatever a format holds is turned here into the input's
 * type, or refused with a {@link Fault}.
 */
public final class Cells {
  private static final int REMEMBERED = 64;

  private final Type type;
  private final boolean lenient;
  private final @Nullable ModeNames modes;
  private boolean[] present;
  // Whole numbers, or the bits of doubles. Empty for the types that are held as objects.
  private long[] numbers;
  private @Nullable Object[] objects;
  private @Nullable Spelling[] recent = {};

  /** A text seen before, so that a column of a few words does not make a String for each row. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Spelling(byte[] bytes, String text) {}

  /** If lenient, the type is {@code real}, and what is not a number is kept as text. */
  Cells(Type type, boolean lenient, @Nullable ModeNames modes, int capacity) {
    this.modes = modes;
    this.type = type;
    this.lenient = lenient;
    present = new boolean[capacity];
    numbers = new long[holdsObjects() ? 0 : capacity];
    objects = new Object[holdsObjects() || lenient ? capacity : 0];
  }

  public boolean has(int row) {
    return present[row];
  }

  /** The value in a {@code real} slot. */
  public double real(int row) {
    return Double.longBitsToDouble(numbers[row]);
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

  private void parseOther(int row, byte[] bytes, int from, int to, Numbers convention) {
    switch (type) {
      case INT -> put(row, convention.whole(bytes, from, to));
      case RATIONAL -> putObject(row, convention.exact(bytes, from, to));
      case TEXT -> putObject(row, intern(bytes, from, to));
      case REAL, BOOL, EVENT -> {
        if (bytes[from] <= '9' || !word(row, intern(bytes, from, to))) {
          numberOrText(row, bytes, from, to, convention);
        }
      }
    }
  }

  private boolean word(int row, String text) {
    switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> set(row, true, text);
      case "false", "no", "off" -> set(row, false, text);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void numberOrText(int row, byte[] bytes, int from, int to, Numbers convention) {
    try {
      set(row, convention.real(bytes, from, to));
    } catch (Fault fault) {
      String text = intern(bytes, from, to);
      if (type == Type.BOOL) {
        throw new Fault(Fault.quote(text) + " is neither true, false nor a number");
      }
      set(row, true, text);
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

  /** Sets the first rows at once, if the slot takes doubles as they are, and says whether so. */
  public boolean setAll(double[] values, int size) {
    if (type != Type.REAL) {
      return false;
    }
    for (int row = 0; row < size; row++) {
      numbers[row] = Double.doubleToRawLongBits(values[row]);
    }
    Arrays.fill(present, 0, size, true);
    return true;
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

  /** Sets a new value that is not known. An event that is not there has not happened. */
  public void setUnknown(int row) {
    switch (type) {
      case REAL, BOOL -> putReal(row, Double.NaN);
      case INT -> put(row, Log.Integers.UNKNOWN);
      case RATIONAL, TEXT -> putObject(row, null);
      case EVENT -> {}
    }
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
    } else if (type == Type.INT && numbers[row] != Log.Integers.UNKNOWN) {
      put(row, Numbers.whole(conversion.apply(Rational.of(numbers[row]))));
    } else if (type == Type.RATIONAL && objects[row] instanceof Rational value) {
      putObject(row, conversion.apply(value));
    }
  }

  /** The first rows, in arrays of their own. */
  public Log.Column column(int size) {
    int filled = 0;
    while (filled < size && present[filled]) {
      filled++;
    }
    boolean[] has = filled == size ? null : Arrays.copyOf(present, size);
    return switch (type) {
      case INT -> new Log.Integers(Arrays.copyOf(numbers, size), has);
      case RATIONAL -> new Log.Rationals(Arrays.copyOf(objects, size, Rational[].class), has);
      case TEXT -> new Log.Texts(Arrays.copyOf(objects, size, String[].class), has);
      case REAL, BOOL, EVENT -> {
        double[] values = new double[size];
        for (int row = 0; row < size; row++) {
          values[row] = real(row);
        }
        yield new Log.Reals(values, has);
      }
    };
  }

  /** Takes another slot's cell, unless that is empty. */
  void copy(int row, Cells other, int otherRow) {
    if (other.present[otherRow]) {
      present[row] = true;
      if (numbers.length > 0) {
        numbers[row] = other.numbers[otherRow];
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
    return numbers[row] == other.numbers[otherRow]
        || (type != Type.INT && real(row) == other.real(otherRow));
  }

  void resize(int capacity) {
    present = Arrays.copyOf(present, capacity);
    numbers = Arrays.copyOf(numbers, holdsObjects() ? 0 : capacity);
    objects = Arrays.copyOf(objects, holdsObjects() || lenient ? capacity : 0);
  }

  private boolean holdsObjects() {
    return type == Type.TEXT || type == Type.RATIONAL;
  }

  private void putReal(int row, double value) {
    numbers[row] = Double.doubleToRawLongBits(value);
    present[row] = true;
  }

  private void put(int row, long value) {
    if (modes != null && value != Log.Integers.UNKNOWN) {
      modes.check(Long.toString(value));
    }
    numbers[row] = value;
    present[row] = true;
  }

  private void putObject(int row, @Nullable Object value) {
    if (modes != null && value instanceof String name) {
      modes.check(name);
    }
    objects[row] = value;
    present[row] = true;
  }

  private String intern(byte[] bytes, int from, int to) {
    if (recent.length == 0) {
      recent = new Spelling[REMEMBERED];
    }
    int hash = (bytes[from] * 31 + bytes[to - 1] + (to - from) * 7) & (REMEMBERED - 1);
    Spelling seen = recent[hash];
    if (seen == null || !Arrays.equals(seen.bytes, 0, seen.bytes.length, bytes, from, to)) {
      byte[] own = Arrays.copyOfRange(bytes, from, to);
      seen = new Spelling(own, new String(own, StandardCharsets.UTF_8));
      recent[hash] = seen;
    }
    return seen.text;
  }
}
