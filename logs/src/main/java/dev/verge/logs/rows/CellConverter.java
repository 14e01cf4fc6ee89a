package dev.verge.logs.rows;

import dev.verge.Log;
import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.text.Spelling;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.DecodedText;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Floats;
import dev.verge.logs.values.NumberParser;
import dev.verge.logs.values.TimeParser;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns whatever a format holds into one input's type, or refuses it with a {@link Fault}. */
public final class CellConverter extends SlotValues {
  private final StringCache spellings;
  private boolean labelled;

  /** If lenient, the type is {@code real}, and what is not a number is kept as text. */
  CellConverter(
      Type type,
      boolean lenient,
      @Nullable Set<String> modes,
      StringCache spellings,
      int capacity) {
    super(type, lenient, modes, capacity);
    this.spellings = spellings;
  }

  /** Whether the slot has use for the labels of numbers, as a value table gives them. */
  public boolean takesLabels() {
    return type == Type.TEXT || lenient;
  }

  /** Sets a number's label, and returns whether it stands in place of the number, or beside it. */
  public boolean setLabel(int row, String label) {
    putObject(row, label);
    labelled = lenient;
    return !lenient;
  }

  /** Whether the cells that have a text have a number too. */
  public boolean isLabelled() {
    return labelled;
  }

  /** Sets a cell from its text, which is not empty. */
  public void parse(int row, byte[] bytes, int from, int to, NumberParser convention) {
    if (type == Type.REAL && !lenient) {
      putReal(row, convention.real(bytes, from, to));
    } else {
      parseOther(row, bytes, from, to, convention);
    }
  }

  /** Sets the cells that are plain reals, from a row on, and returns the row where it stopped. */
  public int parsePlain(int from, CellSpans cells, NumberParser convention) {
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

  private void parseOther(int row, byte[] bytes, int from, int to, NumberParser convention) {
    switch (type) {
      case INT -> put(row, convention.whole(bytes, from, to));
      case RATIONAL -> putObject(row, convention.exact(bytes, from, to));
      case TEXT -> putObject(row, DecodedText.asTyped(spellings.of(bytes, from, to)));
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
        if (NumberParser.isUnknown(word) || word.startsWith("inf")) {
          return false;
        }
        setOtherText(row, text);
      }
    }
    return true;
  }

  private void setOtherText(int row, String text) {
    if (type == Type.BOOL) {
      DecodedText.refuseGarbled(text);
      throw new Fault(Fault.quote(text) + " is neither true, false nor a number");
    }
    set(row, true, text);
  }

  private void numberOrText(int row, byte[] bytes, int from, int to, NumberParser convention) {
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

  /** Sets a 32-bit float, so that it equals the literal that was rounded to it. */
  public void setFloat(int row, float value) {
    set(row, type == Type.INT ? value : Floats.widen(value));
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
      putReal(row, (double) nanos / TimeParser.SECOND);
    } else {
      set(row, Spelling.seconds(nanos));
    }
  }

  public void set(int row, long value) {
    switch (type) {
      case REAL, BOOL, EVENT -> set(row, (double) value);
      case INT ->
          put(row, value != Long.MIN_VALUE ? value : NumberParser.whole(Rational.of(value)));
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
      parse(row, bytes, 0, bytes.length - Ascii.SLACK, NumberParser.POINT);
    }
  }

  /** Sets a text that was decoded from a log of text, whose encoding may be the wrong one. */
  public void setDecoded(int row, String value) {
    set(row, type == Type.TEXT ? DecodedText.asTyped(value) : value);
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
}
