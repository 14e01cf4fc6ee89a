package dev.verge.logs.rows;

import dev.verge.Frame;
import dev.verge.Log;
import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.text.NameSuggestions;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.NumberParser;
import dev.verge.logs.values.UnitConversion;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One slot's values in a block of rows. */
public abstract sealed class SlotValues permits CellConverter {
  final Type type;
  final boolean lenient;

  /** The values allowed, if it names a mode or has named values. */
  private final @Nullable Set<String> modes;

  private boolean[] present;
  private boolean frames;
  private boolean arrays;

  // Those that the type does not use are empty.
  private double[] reals;
  private long[] wholes;
  private @Nullable Object[] objects;

  SlotValues(Type type, boolean lenient, @Nullable Set<String> modes, int capacity) {
    this.modes = modes;
    this.type = type;
    this.lenient = lenient;
    present = new boolean[capacity];
    reals = new double[holdsObjects() || type == Type.INT ? 0 : capacity];
    wholes = new long[type == Type.INT ? capacity : 0];
    objects = new Object[holdsObjects() || lenient ? capacity : 0];
  }

  /** Makes a text slot hold frames, which come from arrays or else are put together from rows. */
  void holdFrames(boolean fromArrays) {
    frames = true;
    arrays = fromArrays;
  }

  /** Sets a cell of a set of objects. */
  public void setFrame(int row, Frame frame) {
    objects[row] = frame;
    present[row] = true;
  }

  /** The frame in a cell of a set of objects; null if it has none. */
  public @Nullable Frame frame(int row) {
    return (Frame) objects[row];
  }

  /** Gives a cell, unless it is empty, to a field of the same type. */
  void copyTo(Frame.Field field, int row) {
    if (present[row]) {
      long bits =
          wholes.length > 0
              ? wholes[row]
              : reals.length > 0 ? Double.doubleToRawLongBits(reals[row]) : 0;
      field.restore(bits, objects.length > 0 ? objects[row] : null);
    }
  }

  public boolean has(int row) {
    return present[row];
  }

  /** Whether a cell has a value, and that is neither unknown nor an empty text. */
  boolean isKnown(int row) {
    return present[row]
        && switch (type) {
          case INT -> wholes[row] != Log.Integers.UNKNOWN;
          case RATIONAL, TEXT -> objects[row] != null && !"".equals(objects[row]);
          default -> !Double.isNaN(reals[row]);
        };
  }

  /** The value in a {@code real} slot. */
  public double real(int row) {
    return reals[row];
  }

  /** The text in a {@code text} or lenient slot; null if it has none. */
  public @Nullable String text(int row) {
    return (String) objects[row];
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

  /** The same for the first rows, from the next doubles of a buffer. */
  public boolean setReals(DoubleBuffer values, int count) {
    if (type != Type.REAL) {
      return false;
    }
    values.get(reals, 0, count);
    Arrays.fill(present, 0, count, true);
    return true;
  }

  /** Empties a cell. */
  public void clear(int row) {
    present[row] = false;
    if (objects.length > 0) {
      objects[row] = null;
    }
  }

  /** Changes the unit of one cell. */
  public void convert(int row, UnitConversion conversion) {
    if (!present[row]) {
      return;
    }
    if (type == Type.REAL) {
      putReal(row, conversion.apply(real(row)));
    } else if (type == Type.INT && wholes[row] != Log.Integers.UNKNOWN) {
      put(row, NumberParser.whole(conversion.apply(Rational.of(wholes[row]))));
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
      case TEXT ->
          frames
              ? new Log.Frames(Arrays.copyOf(objects, size, Frame[].class), has)
              : new Log.Texts(Arrays.copyOf(objects, size, String[].class), has);
      case REAL, BOOL, EVENT ->
          new Log.Reals(size == reals.length ? reals : Arrays.copyOf(reals, size), has);
    };
  }

  /** Takes another slot's cell, unless that is empty. */
  void copy(int row, SlotValues other, int otherRow) {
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
  boolean agrees(int row, SlotValues other, int otherRow) {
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

  void putReal(int row, double value) {
    reals[row] = value;
    present[row] = true;
  }

  void put(int row, long value) {
    if (modes != null && value != Log.Integers.UNKNOWN) {
      requireAmong(modes, Long.toString(value));
    }
    wholes[row] = value;
    present[row] = true;
  }

  void putObject(int row, @Nullable Object value) {
    if (arrays && value != null) {
      throw new Fault("a set of objects is to come from it, but it is not an array");
    } else if (frames) {
      return;
    }
    if (modes != null && value instanceof String name) {
      requireAmong(modes, name);
    }
    objects[row] = value;
    present[row] = true;
  }

  private static void requireAmong(Set<String> modes, String name) {
    if (!modes.contains(name)) {
      throw new Fault(
          "the specification has no mode or named value "
              + Fault.quote(name)
              + NameSuggestions.suggestionOrChoices(name, List.copyOf(modes)));
    }
  }
}
