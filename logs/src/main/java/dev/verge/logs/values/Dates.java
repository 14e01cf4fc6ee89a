package dev.verge.logs.values;

import dev.verge.logs.TimeStyle;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;

/** Reads one date or clock time. A date with no zone is in UTC, whatever the machine's zone. */
final class Dates {
  private static final long SECOND = 1_000_000_000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;
  private static final List<String> MONTHS =
      List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" ", -1));

  private final byte[] bytes;
  private final int from;
  private final int to;
  private int at;

  Dates(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    at = from;
  }

  /** How a time is written, judging by what follows its first digits. */
  static TimeStyle styleOf(String text) {
    if (text.length() > 9
        && Character.isLetter(text.charAt(3))
        && text.matches("\\d\\d?[- ]\\p{Alpha}{3}[- ]\\d{4}.*")) {
      return TimeStyle.DATE;
    }
    if (text.indexOf(':') < 0 && text.indexOf('/') < 0 && text.indexOf('-', 1) < 0) {
      boolean dotted = text.indexOf('.') != text.lastIndexOf('.');
      return dotted && text.matches("\\d\\d?\\.\\d\\d?\\.\\d{4}|\\d{4}\\.\\d\\d\\.\\d\\d")
          ? TimeStyle.DATE
          : TimeStyle.SECONDS;
    }
    if (text.matches("\\d+[-/.]\\d+[-/.]\\d.*")) {
      return TimeStyle.DATE;
    }
    return text.matches("\\d+:\\d.*") ? TimeStyle.CLOCK : TimeStyle.SECONDS;
  }

  /** Whether a date such as 31/01/2024 starts with its day; a {@link Fault} if it does not tell. */
  boolean startsWithDay() {
    int first = number(4);
    byte separator = at < to ? bytes[at++] : 0;
    if (!isDigit()) {
      return true;
    }
    int second = number(2);
    if (first > 31 || separator == '.' || first > 12 || second > 12) {
      return second <= 12;
    }
    throw new Fault(
        quoted() + " is ambiguous: the day or the month may come first; write dates as 2024-01-31");
  }

  long date(boolean dayFirst) {
    int first = number(4);
    boolean yearFirst = at - from == 4;
    separator();
    int second = isDigit() || !dayFirst ? number(2) : month();
    separator();
    int yearAt = at;
    int third = number(4);
    expect(yearFirst || at - yearAt == 4);
    try {
      LocalDate day =
          yearFirst
              ? LocalDate.of(first, second, third)
              : LocalDate.of(third, dayFirst ? second : first, dayFirst ? first : second);
      long time = 0;
      if (at < to) {
        expect(skip('T') || skip('t') || skip('_') || spaces());
        time = timeOfDay(false);
        expect(time < DAY + SECOND);
        time -= offset();
      }
      expect(at == to);
      return Math.addExact(Math.multiplyExact(day.toEpochDay(), DAY), time);
    } catch (DateTimeException | ArithmeticException e) {
      throw new Fault(quoted() + " is not a date between the years 1678 and 2261");
    }
  }

  /** Nanoseconds since midnight. Two parts are minutes and seconds if decimals follow. */
  long clock() {
    long time = timeOfDay(true) - offset();
    expect(at == to);
    return time;
  }

  private void separator() {
    expect(skip('-') || skip('/') || skip('.') || skip(' '));
  }

  private int month() {
    String name = Ascii.text(bytes, at, Math.min(to, at + 3)).toLowerCase(Locale.ROOT);
    expect(MONTHS.contains(name));
    at += 3;
    return MONTHS.indexOf(name) + 1;
  }

  private long timeOfDay(boolean alone) {
    long hours = number(4);
    expect(skip(':'));
    long minutes = sixtieths(59);
    long time = hours * HOUR + minutes * MINUTE;
    if (skip(':')) {
      time += sixtieths(60) * SECOND + fraction();
    } else if (alone && at < to && (bytes[at] == '.' || bytes[at] == ',')) {
      return time / 60 + fraction();
    }
    spaces();
    boolean afternoon = skip('P') || skip('p');
    if (afternoon || skip('A') || skip('a')) {
      expect((skip('M') || skip('m')) && hours <= 12);
      time += (hours % 12 - hours + (afternoon ? 12 : 0)) * HOUR;
      spaces();
    }
    return time;
  }

  private long fraction() {
    if (!skip('.') && !skip(',')) {
      return 0;
    }
    int start = at;
    while (isDigit()) {
      at++;
    }
    return Times.fraction(bytes, start, at, 9);
  }

  private long offset() {
    if (skip('Z') || skip('z') || (skip('U') && skip('T') && skip('C')) || at == to) {
      return 0;
    }
    boolean west = skip('-');
    expect(west || skip('+'));
    long offset = number(2) * HOUR;
    if (skip(':') || isDigit()) {
      offset += sixtieths(59) * MINUTE;
    }
    return west ? -offset : offset;
  }

  private int sixtieths(int most) {
    int value = number(2);
    expect(value <= most);
    return value;
  }

  private int number(int mostDigits) {
    expect(isDigit());
    int value = 0;
    for (int count = 0; count < mostDigits && isDigit(); count++) {
      value = value * 10 + bytes[at++] - '0';
    }
    return value;
  }

  private boolean isDigit() {
    return at < to && bytes[at] >= '0' && bytes[at] <= '9';
  }

  private boolean spaces() {
    int start = at;
    while (at < to && bytes[at] == ' ') {
      at++;
    }
    return at > start;
  }

  private boolean skip(char wanted) {
    boolean found = at < to && bytes[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(boolean holds) {
    if (!holds) {
      throw new Fault(quoted() + " is not a time such as 2024-01-31T08:30:00.5 or 08:30:00.5");
    }
  }

  private String quoted() {
    return Fault.quote(Ascii.text(bytes, from, to));
  }
}
