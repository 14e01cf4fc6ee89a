package dev.verge.logs.values;

import dev.verge.logs.DateOrder;
import dev.verge.logs.TimeStyle;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads one date or clock time. A date with no zone is in UTC, whatever the machine's zone. */
final class DateParser {
  private static final long SECOND = 1_000_000_000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;
  private static final List<String> MONTHS =
      List.of(
          "january february march april may june july august september october november december"
              .split(" ", -1));
  private static final List<String> WEEKDAYS =
      List.of("monday tuesday wednesday thursday friday saturday sunday".split(" ", -1));

  private final byte[] bytes;
  private final int from;
  private final int to;
  private int at;

  /** The start of the date that was read last, whatever its zone. */
  private long midnight;

  private boolean hasOffset;

  DateParser(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    at = from;
  }

  static DateParser of(String text) {
    byte[] bytes = Ascii.padded(text);
    return new DateParser(bytes, 0, bytes.length - Ascii.SLACK);
  }

  /** How a time is written, going by what follows its first digits. */
  static TimeStyle styleOf(String text) {
    if (text.length() > 7 && namesAMonth(text)) {
      return TimeStyle.DATE;
    }
    if (text.length() > 12 && "T_ -".indexOf(text.charAt(8)) >= 0 && text.matches("\\d{8}.\\d.*")) {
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

  /**
   * Whether a text starts as {@code 2 March 2026}, {@code 2026-Mar-02} or {@code Mon Mar 02} do.
   */
  private static boolean namesAMonth(String text) {
    DateParser date = of(text);
    date.skipWeekday();
    date.at += date.digitsAhead();
    date.separators();
    return indexOf(date.word(), MONTHS) >= 0
        && date.separators()
        && date.isDigit()
        && text.chars().filter(Character::isDigit).count() > 2;
  }

  /** Whether a date such as 31/01/2024 starts with its day; a {@link Fault} if nothing tells. */
  boolean startsWithDay(@Nullable DateOrder given) {
    skipWeekday();
    if (given != null || !isDigit() || digitsAhead() > 2) {
      return given != DateOrder.MDY;
    }
    int first = number(2);
    boolean dotted = at < to && bytes[at] == '.';
    separators();
    if (!isDigit()) {
      return true;
    }
    int second = number(2);
    separators();
    if (dotted || (digitsAhead() == 4 && (first > 12 || second > 12))) {
      return second <= 12;
    }
    throw new Fault(
        quoted()
            + " is ambiguous: the day or the month may come first; give --date-order dmy or mdy");
  }

  /** The start of a date's day. A time of day and a zone that follow it do not count. */
  long midnight(boolean dayFirst) {
    date(dayFirst);
    return midnight;
  }

  long date(boolean dayFirst) {
    skipWeekday();
    int digits = digitsAhead();
    if (digits == 4 || digits == 8) {
      int year = number(4);
      expect(separators() || digits == 8);
      int month = month();
      expect(separators() || digits == 8);
      return onDay(year, month, number(2), rest());
    }
    boolean monthFirst = digits == 0;
    int first = month();
    expect(separators());
    monthFirst |= !dayFirst && isDigit();
    int second = monthFirst ? number(2) : month();
    expect(separators());
    int month = monthFirst ? first : second;
    int day = monthFirst ? second : first;
    if (digitsAhead() <= 2 && at + digitsAhead() < to && bytes[at + digitsAhead()] == ':') {
      // As Java and C print it: Mon Mar 02 09:15:00 CET 2026.
      long time = timeOfDay(false) - offset();
      spaces();
      int year = year();
      expect(at == to);
      return onDay(year, month, day, time);
    }
    return onDay(year(), month, day, rest());
  }

  /** The time of day that ends the text, in UTC; 0 if there is none. */
  private long rest() {
    if (at == to) {
      return 0;
    }
    expect(skip('T') || skip('t') || skip('_') || skip(':') || separators());
    long time = timeOfDay(false) - offset();
    // A zone's name adds nothing to its offset: +01:00[Europe/Berlin], GMT+0100 (Central Europe).
    spaces();
    expect(at == to || (hasOffset && (skip('[') || skip('(') || !word().isEmpty())));
    return time;
  }

  private long onDay(int year, int month, int day, long time) {
    try {
      midnight = Math.multiplyExact(LocalDate.of(year, month, day).toEpochDay(), DAY);
      return Math.addExact(midnight, time);
    } catch (DateTimeException | ArithmeticException e) {
      throw new Fault(quoted() + " is not a date between the years 1678 and 2261");
    }
  }

  /** A year of two digits is from 1969 to 2068, as in POSIX. */
  private int year() {
    int digits = digitsAhead();
    expect(digits == 2 || digits == 4);
    int year = number(4);
    return digits == 4 ? year : year + (year < 69 ? 2000 : 1900);
  }

  /** Nanoseconds since midnight. Two parts are minutes and seconds if decimals follow. */
  long clock() {
    long time = timeOfDay(true) - offset();
    expect(at == to);
    return time;
  }

  private boolean separators() {
    int start = at;
    while (skip('-') || skip('/') || skip('.') || skip(',') || spaces()) {
      // Each is skipped.
    }
    return at > start;
  }

  private int month() {
    if (isDigit()) {
      return number(2);
    }
    int month = indexOf(word(), MONTHS);
    expect(month >= 0);
    return month + 1;
  }

  private void skipWeekday() {
    if (!isDigit()) {
      int start = at;
      at = indexOf(word(), WEEKDAYS) >= 0 && separators() ? at : start;
    }
  }

  /** Which of some names a word is, or shortens to three letters or more; -1 if none. */
  private static int indexOf(String word, List<String> names) {
    for (int index = 0; word.length() >= 3 && index < names.size(); index++) {
      if (names.get(index).startsWith(word)) {
        return index;
      }
    }
    return -1;
  }

  /** Moves past some letters, and returns them in lower case. */
  private String word() {
    int start = at;
    while (at < to && (bytes[at] | 0x20) >= 'a' && (bytes[at] | 0x20) <= 'z') {
      at++;
    }
    return start == at ? "" : Ascii.text(bytes, start, at).toLowerCase(Locale.ROOT);
  }

  /** After a date, the parts may also run together, or stand apart as in a file's name. */
  private long timeOfDay(boolean alone) {
    boolean compact = !alone && digitsAhead() >= 4;
    long hours = number(alone ? 4 : 2);
    char mark = !alone && at < to && "-._".indexOf(bytes[at]) >= 0 ? (char) bytes[at] : ':';
    expect(compact || skip(mark));
    long time = hours * HOUR + sixtieths(59) * MINUTE;
    if (compact ? isDigit() : skip(mark)) {
      time += sixtieths(60) * SECOND;
      if (!compact && skip(':')) {
        expect(digitsAhead() == 3);
        time += number(3) * 1_000_000L;
      } else {
        time += fraction();
      }
    } else if (alone && at < to && (bytes[at] == '.' || bytes[at] == ',')) {
      return time / 60 + fraction();
    } else {
      expect(mark == ':');
    }
    spaces();
    if (at + 1 < to && (bytes[at + 1] | 0x20) == 'm' && "AaPp".indexOf(bytes[at]) >= 0) {
      expect(hours <= 12);
      time += (hours % 12 - hours + ((bytes[at] | 0x20) == 'p' ? 12 : 0)) * HOUR;
      at += 2;
      spaces();
    }
    expect(alone || time < DAY + SECOND);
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
    return TimeParser.fraction(bytes, start, at, 9);
  }

  private long offset() {
    if (at == to || (at + 1 == to && skip('Z'))) {
      return 0;
    }
    String name = word();
    OptionalInt zone = name.isEmpty() ? OptionalInt.of(0) : ZoneAbbreviations.hours(name);
    if (zone.isEmpty()) {
      throw new Fault(
          quoted()
              + " has a time zone that is not known, or is ambiguous; write its offset, such as +01:00");
    }
    boolean west = skip('-');
    hasOffset = name.equals("z");
    if (!west && !skip('+')) {
      return zone.getAsInt() * HOUR;
    }
    long offset = number(2) * HOUR;
    if (skip(':') || isDigit()) {
      offset += sixtieths(59) * MINUTE;
    }
    expect(zone.getAsInt() == 0 && offset < DAY);
    hasOffset = true;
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

  private int digitsAhead() {
    int end = at;
    while (end < to && bytes[end] >= '0' && bytes[end] <= '9') {
      end++;
    }
    return end - at;
  }

  /** Newer libraries put a narrow no-break space, of three bytes, before AM and PM. */
  private boolean spaces() {
    int start = at;
    while (at < to && bytes[at] == ' ') {
      at++;
    }
    at += at + 2 < to && (Ascii.word(bytes, at) & 0xFFFFFF) == 0xAF80E2 ? 3 : 0;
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
