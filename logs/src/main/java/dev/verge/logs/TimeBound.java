package dev.verge.logs;

import dev.verge.VergeException;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the part of a recording that is to be checked starts or ends.
 *
 * @param nanos on the log's own clock or, if {@code relative}, after the recording's start
 */
public record TimeBound(long nanos, boolean relative) {

  private static final Pattern FORM =
      Pattern.compile("(\\d*\\.?\\d+(?:[eE][-+]?\\d{1,2})?) ?(ns|us|ms|s|min|h|)");

  /**
   * Reads {@code 512.3}, {@code 2024-05-01T12:00:05} or, for a time into a recording, {@code +30s}.
   */
  public static TimeBound parse(String text) {
    if (text.startsWith("+") || text.startsWith("-")) {
      long nanos = duration(text.substring(1));
      return text.startsWith("+") ? new TimeBound(nanos, true) : new TimeBound(-nanos, false);
    }
    return text.matches("\\d{4}-.*|.*:.*")
        ? ofDateOrClock(text)
        : new TimeBound(duration(text), false);
  }

  /** Reads an option such as {@code 100ms} as nanoseconds. A bare number is seconds. */
  public static long duration(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new VergeException("'" + text + "' is not a duration such as 100ms, 2.5s or 5min");
    }
    long unit =
        switch (parts.group(2)) {
          case "ns" -> 1;
          case "us" -> 1_000;
          case "ms" -> 1_000_000;
          case "min" -> 60_000_000_000L;
          case "h" -> 3_600_000_000_000L;
          default -> 1_000_000_000;
        };
    BigDecimal nanos = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
    try {
      return nanos.setScale(0, RoundingMode.HALF_EVEN).longValueExact();
    } catch (ArithmeticException e) {
      throw new VergeException("'" + text + "' is longer than 292 years", e);
    }
  }

  /** Reads a date or a time of day, written as in a log. */
  public static TimeBound ofDateOrClock(String text) {
    try {
      TimeParser times = new TimeParser(OptionalLong.empty(), false);
      return new TimeBound(times.parse(text), false);
    } catch (Fault fault) {
      throw new VergeException(fault.reason(), fault);
    }
  }

  /** Its time in a recording that starts then. */
  public long in(long recordingStart) {
    long time = relative ? recordingStart + nanos : nanos;
    return relative && time < recordingStart ? Long.MAX_VALUE : time;
  }
}
