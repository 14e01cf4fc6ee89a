package dev.verge.runner.report;

import dev.verge.Hops;
import dev.verge.Result;
import dev.verge.lang.text.Spelling;
import dev.verge.logs.TimeStyle;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Times, numbers and values as people read them, the same in every locale. */
public record ValueFormat(TimeStyle style) {
  private static final long DAY = 86_400_000_000_000L;
  private static final MathContext DIGITS = new MathContext(4);

  /** Nanoseconds as an exact number of seconds. */
  public static String seconds(long nanos) {
    if (nanos % 1_000_000_000 == 0) {
      return Long.toString(nanos / 1_000_000_000);
    }
    return Spelling.seconds(nanos);
  }

  /** An instant, in the way that the log writes it. */
  public String time(long nanos) {
    return switch (style) {
      case INDEX -> "sample " + seconds(nanos);
      case SECONDS -> seconds(nanos) + " s";
      case CLOCK ->
          DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(Math.floorMod(nanos, DAY)))
              + (nanos >= DAY ? " +" + nanos / DAY + "d" : "");
      case DATE -> Instant.EPOCH.plusNanos(nanos).toString();
    };
  }

  /** A phrase such as " at 5 s", or nothing. */
  public String at(OptionalLong nanos) {
    return nanos.isPresent() ? " at " + time(nanos.getAsLong()) : "";
  }

  public String duration(long nanos) {
    if (style == TimeStyle.INDEX) {
      return count(nanos / 1_000_000_000, "step");
    }
    return nanos > 0 && nanos < 1_000_000_000
        ? number(nanos / 1e6) + " ms"
        : number(nanos / 1e9) + " s";
  }

  /** A count with its noun, such as "1,200 samples". */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String count(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** At most so many names, as in "a, b and 3 more". */
  public static String names(List<String> names, int most) {
    return String.join(", ", names.subList(0, Math.min(most, names.size())))
        + (names.size() > most ? " and " + count(names.size() - most) + " more" : "");
  }

  /** Four significant digits, or two decimals if that is more. Only zero comes out as 0. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "unknown" : value > 0 ? "inf" : "-inf";
    }
    double size = Math.abs(value);
    if (size >= 1e-3 && size < 1e6) {
      int places = 2;
      double units = size * 100;
      for (; units < 1_000; units *= 10) {
        places++;
      }
      // Next to a half, only the exact digits tell which way to round.
      if (Math.abs(units - Math.rint(units)) < 0.499) {
        return Spelling.decimal(Math.round(Math.copySign(units, value)), places);
      }
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    boolean plain = size < 1e15 && (size >= 1e-6 || size == 0);
    BigDecimal rounded =
        plain && size >= 100 ? exact.setScale(2, RoundingMode.HALF_UP) : exact.round(DIGITS);
    return plain
        ? rounded.stripTrailingZeros().toPlainString()
        : rounded.stripTrailingZeros().toString().toLowerCase(Locale.ROOT);
  }

  /** A hybrid distance in words; empty if it is not the distance to a mode. */
  public static Optional<String> distance(@Nullable Hops hops, double robustness) {
    if (hops == null || hops.mode() == null) {
      return Optional.empty();
    }
    String mode = hops.mode().matches("-?[0-9]+") ? "mode " + hops.mode() : hops.mode();
    if (Double.isInfinite(hops.count())) {
      return Optional.of("no transitions lead to " + mode);
    }
    double size = Math.abs(robustness);
    String guard = Double.isInfinite(size) ? "false" : number(size) + " away";
    return Optional.of(
        count((long) Math.abs(hops.count()), "transition")
            + " from "
            + mode
            + "; the next guard is "
            + guard);
  }

  /** By how much an episode fell short; empty if it has no finite measure. */
  public static String shortfall(Result.Episode episode) {
    double depth = episode.depth();
    return distance(episode.depthHops(), depth)
        .orElse(Double.isInfinite(depth) ? "" : number(-depth));
  }

  /** An action with its arguments, such as {@code brake(0.5)}. */
  public static String call(String name, List<@Nullable Object> arguments) {
    return arguments.stream()
        .map(ValueFormat::value)
        .collect(Collectors.joining(", ", name + "(", ")"));
  }

  /** A value as {@link dev.verge.Output#exact} gives it. */
  public static String value(@Nullable Object value) {
    return value == null
        ? "unknown"
        : value instanceof Double real ? number(real) : value.toString();
  }

  /** Each variable's object, as {@code a=17 b=23}. */
  public static String objects(Map<String, String> objects) {
    return objects.entrySet().stream()
        .map(object -> object.getKey() + "=" + object.getValue())
        .collect(Collectors.joining(" "));
  }
}
