package dev.verge.logs.values;

import dev.verge.logs.DateOrder;
import dev.verge.logs.TimeStyle;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.DoubleBuffer;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column's times as exact nanoseconds. The first time settles how all are written; after
 * it, threads may share this.
 */
public final class TimeParser {
  public static final long SECOND = 1_000_000_000;
  public static final long DAY = DateParser.DAY;

  private static final long UNCLEAR = Long.MIN_VALUE;

  private final boolean unitMatters;
  private boolean bare;
  private long unit;
  private int unitDigits;
  private long mostUnits;
  private boolean dayFirst;
  private boolean stamps;
  private boolean spelt;
  private @Nullable DateOrder order;

  // For times of day beside a column of dates.
  private @Nullable Day lastDay;
  private @Nullable String unreadableDate;

  private record Day(String text, long midnight) {}

  private @Nullable TimeStyle style;

  /**
   * Starts a column.
   *
   * @param unit the nanoseconds that 1 stands for, if the log or its user says
   * @param unitMatters false if any unit would give the same verdicts
   */
  public TimeParser(OptionalLong unit, boolean unitMatters) {
    this.unitMatters = unitMatters;
    setUnit(unit.orElse(SECOND));
    bare = unit.isEmpty();
  }

  /** A column that a binary format holds in nanoseconds. */
  public static TimeParser stamps(TimeStyle style) {
    TimeParser times = new TimeParser(OptionalLong.of(1), true);
    times.style = style;
    times.stamps = true;
    return times;
  }

  /** Says how to read dates that do not show whether the day or the month comes first. */
  public TimeParser inOrder(@Nullable DateOrder given) {
    order = given;
    return this;
  }

  /** Whether a text has the look of a date, a clock time, or a duration with its unit. */
  public static boolean isSpelt(String text) {
    boolean digits = false;
    for (int at = 0; at < text.length() && !digits; at++) {
      digits = Character.isDigit(text.charAt(at));
    }
    return digits && (DateParser.styleOf(text) != TimeStyle.SECONDS || isDuration(text));
  }

  private static boolean isDuration(String text) {
    boolean number = !Character.isLetter(text.charAt(0));
    return (number
            ? Character.isLetter(text.charAt(text.length() - 1)) || text.contains("day")
            : text.startsWith("P"))
        && SpeltDurations.nanos(text).isPresent();
  }

  public TimeStyle style() {
    if (lastDay != null && unreadableDate == null) {
      return TimeStyle.DATE;
    }
    return style == null ? TimeStyle.SECONDS : style;
  }

  /** Whether the column holds times of day, once the first has been read. */
  public boolean isTimeOfDay() {
    return style == TimeStyle.CLOCK;
  }

  /**
   * A time of day on the date that stands beside it. A first date that cannot be read, or is
   * ambiguous, does no harm for as long as it stays the same.
   */
  public long onDate(long time, String date) {
    Day day = lastDay;
    if (day == null || !day.text.equals(date)) {
      day = new Day(date, midnight(date, day == null));
      lastDay = day;
    }
    if (day.midnight > 0 && time > Long.MAX_VALUE - day.midnight) {
      throw new Fault("the time is past the year 2261");
    }
    return day.midnight + time;
  }

  private long midnight(String date, boolean first) {
    if (unreadableDate != null) {
      throw new Fault("the date beside the time changes here, but " + unreadableDate);
    }
    try {
      if (first) {
        dayFirst = DateParser.of(date).startsWithDay(order);
      }
      return DateParser.of(date).midnight(dayFirst);
    } catch (Fault fault) {
      if (!first) {
        throw new Fault("the date " + fault.reason());
      }
      unreadableDate = fault.reason();
      return 0;
    }
  }

  /** Whether these are numbers whose unit is only assumed. */
  public boolean isAssumed() {
    return bare && holdsNumbers();
  }

  /** Whether the log writes numbers, and not dates, clock times or a format's own stamps. */
  public boolean holdsNumbers() {
    return !stamps && !spelt && style == TimeStyle.SECONDS;
  }

  /** The nanoseconds that 1 stands for. The first time may still change it. */
  public long unit() {
    return unit;
  }

  public boolean unitMatters() {
    return unitMatters;
  }

  /** A time whose numbers have decimal points. */
  public long parse(String text) {
    byte[] bytes = Ascii.padded(text);
    return parse(bytes, 0, bytes.length - Ascii.SLACK, NumberParser.POINT);
  }

  public long parse(byte[] bytes, int from, int to, NumberParser numbers) {
    long time = plain(bytes, from, to, numbers);
    return time >= 0 ? time : unusual(bytes, from, to, numbers);
  }

  /** The same for a plain decimal with no sign, once the first time has been read; else -1. */
  public long plain(byte[] bytes, int from, int to, NumberParser numbers) {
    if (style != TimeStyle.SECONDS || spelt) {
      return -1;
    }
    return shifted(bytes, from, to, numbers, unit, unitDigits, mostUnits);
  }

  /** A plain decimal below a bound, times a factor with so many zeros; else -1. */
  private static long shifted(
      byte[] bytes, int from, int to, NumberParser numbers, long factor, int zeros, long bound) {
    int point = Ascii.find(bytes, from, to, numbers.mark());
    long whole = Ascii.digits(bytes, from, point);
    long fraction = point == to ? 0 : fraction(bytes, point + 1, to, zeros);
    return point > from && (whole | fraction) >= 0 && whole < bound
        ? whole * factor + fraction
        : -1;
  }

  /** A time with no sign and an exponent of two digits, as C and NumPy print them; else -1. */
  private long scientific(byte[] bytes, int from, int to, NumberParser numbers) {
    int letter = to - 4;
    if (letter <= from || (bytes[letter] | 0x20) != 'e' || unitDigits < 0) {
      return -1;
    }
    long exponent = Ascii.digits(bytes, letter + 2, to);
    long zeros =
        bytes[letter + 1] == '+'
            ? unitDigits + exponent
            : bytes[letter + 1] == '-' ? unitDigits - exponent : -1;
    if (exponent < 0 || zeros < 0 || zeros >= Ascii.MOST_DIGITS) {
      return -1;
    }
    long factor = Ascii.power((int) zeros);
    return shifted(bytes, from, letter, numbers, factor, (int) zeros, Long.MAX_VALUE / factor - 1);
  }

  /** The time that a number in a binary format stands for. */
  public long of(long count) {
    return style != null && count > -mostUnits && count < mostUnits
        ? count * unit
        : of(BigDecimal.valueOf(count));
  }

  /** The time that a double's shortest decimal spelling stands for, as a table would show it. */
  public long of(double count) {
    if (!Double.isFinite(count)) {
      throw new Fault("the time is " + count);
    }
    long nanos = style == null ? UNCLEAR : withoutSpelling(count);
    return nanos != UNCLEAR ? nanos : of(BigDecimal.valueOf(count));
  }

  /**
   * The same for the next doubles of a buffer, once the first time has been read, for as long as
   * that is quick. Returns how many of the times it has set.
   */
  public int ofAll(DoubleBuffer counts, long[] times) {
    int first = counts.position();
    for (int row = 0; row < times.length; row++) {
      long nanos = withoutSpelling(counts.get(first + row));
      if (nanos == UNCLEAR) {
        return row;
      }
      times[row] = nanos;
    }
    return times.length;
  }

  private long withoutSpelling(double count) {
    // Where doubles are much finer than nanoseconds, both lie next to the same whole one.
    double nanos = count * (double) unit;
    double nearest = Math.rint(nanos);
    if (Math.abs(nanos) < 0x1p48 && Math.abs(nanos - nearest) < 0.4) {
      return (long) nearest;
    }
    // Where they are finer than microseconds, a whole one that rounds to the double is its
    // spelling.
    double perUnit = (double) unit / 1000;
    double micros = Math.rint(count * perUnit);
    return unitDigits >= 3 && Math.abs(micros) < 0x1p52 && micros / perUnit == count
        ? ((long) micros) * 1000
        : UNCLEAR;
  }

  /** Decimals, rounded to a number of places; negative if they are not plain digits. */
  static long fraction(byte[] bytes, int from, int to, int places) {
    int count = to - from;
    if (places < 0) {
      return -1;
    }
    if (count <= places) {
      return Ascii.digits(bytes, from, to) * Ascii.power(places - count);
    }
    long kept = Ascii.digits(bytes, from, from + places);
    for (int at = from + places; at < to; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return -1;
      }
    }
    return kept < 0 ? -1 : kept + (bytes[from + places] >= '5' ? 1 : 0);
  }

  private long unusual(byte[] bytes, int from, int to, NumberParser numbers) {
    if (from == to) {
      throw new Fault("the time is missing");
    }
    if (style == null && isSpelt(Ascii.text(bytes, from, to))) {
      TimeStyle first = DateParser.styleOf(Ascii.text(bytes, from, to));
      dayFirst = first == TimeStyle.DATE && new DateParser(bytes, from, to).startsWithDay(order);
      spelt = first == TimeStyle.SECONDS;
      style = first;
    }
    // Python writes a duration as a clock time until it is a day long.
    if (spelt || (style == TimeStyle.CLOCK && Ascii.find(bytes, from, to, (byte) 'y') < to)) {
      String text = Ascii.text(bytes, from, to);
      return SpeltDurations.nanos(text)
          .orElseThrow(
              () ->
                  new Fault(
                      Fault.quote(text) + " is not a duration with its unit, such as 0.5 sec"));
    }
    if (style == TimeStyle.DATE) {
      return new DateParser(bytes, from, to).date(dayFirst);
    }
    if (style == TimeStyle.CLOCK) {
      return new DateParser(bytes, from, to).clock();
    }
    long time = style == null ? -1 : scientific(bytes, from, to, numbers);
    if (time >= 0) {
      return time;
    }
    BigDecimal count;
    try {
      count = numbers.decimal(Ascii.text(bytes, from, to));
    } catch (Fault fault) {
      throw new Fault(
          "the time "
              + fault.reason()
              + (style == null
                  ? "; a time is a number, a date as 2024-01-31, or a clock time"
                  : ""));
    }
    return of(count);
  }

  public long of(BigDecimal count) {
    while (true) {
      BigDecimal exact =
          unitDigits < 0
              ? count.multiply(BigDecimal.valueOf(unit))
              : count.scaleByPowerOfTen(unitDigits);
      BigDecimal nanos = exact.setScale(0, RoundingMode.HALF_UP);
      if (nanos.unscaledValue().abs().bitLength() < Long.SIZE) {
        style = TimeStyle.SECONDS;
        return nanos.longValue();
      }
      if (style != null || !bare || unitMatters || unit == 1) {
        throw new Fault(
            "the time "
                + Fault.quote(count.toString())
                + (bare
                    ? " is too large to be in seconds; give its unit with --time-unit (ms, us, ns)"
                    : " is out of range"));
      }
      setUnit(unit / 1000);
    }
  }

  private void setUnit(long nanos) {
    unit = nanos;
    mostUnits = Long.MAX_VALUE / nanos - 1;
    int digits = Long.toString(nanos).length() - 1;
    unitDigits = Ascii.power(digits) == nanos ? digits : -1;
  }
}
