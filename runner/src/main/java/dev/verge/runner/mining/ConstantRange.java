package dev.verge.runner.mining;

import dev.verge.Rational;
import dev.verge.VergeException;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.SourceText;
import dev.verge.lang.syntax.SpecificationParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a constant may take: the multiples of a step, from the {@code first}th to the
 * {@code last}th. They are decimals, so the value that is printed is exactly the one that was
 * judged.
 *
 * @param unit the SI unit of the step; empty if the range has none
 * @param written the unit in which the range was written
 */
public record ConstantRange(
    String name, BigDecimal step, long first, long last, String unit, String written) {
  private static final Pattern QUANTITY =
      Pattern.compile(
          "\\h*([-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d{1,3})?)\\h*([^\\d.,\\h]\\S*)?\\h*");

  private static final int DECIMALS = 4;
  private static final BigDecimal MOST_STEPS = BigDecimal.TEN.pow(18);

  private record Quantity(BigDecimal value, String unit) {}

  /**
   * Reads {@code NAME=LOW..HIGH}. A number without a unit takes that of the other end.
   *
   * @param precision the step; null for four decimals, or more if the range is shorter than 1
   */
  public static ConstantRange parse(String text, @Nullable String precision) {
    int equals = text.lastIndexOf('=');
    String[] ends = text.substring(equals + 1).split("\\.\\.", -1);
    if (equals < 1 || ends.length != 2 || text.contains("...")) {
      throw new VergeException(
          "--find takes NAME=LOW..HIGH, such as headway=0..3 or deadline=0..2s, not '"
              + text
              + "'");
    }
    String written = unitOf(ends[1]).isEmpty() ? unitOf(ends[0]) : unitOf(ends[1]);
    Quantity low = quantity(ends[0], written);
    Quantity high = quantity(ends[1], written);
    BigDecimal span = high.value.subtract(low.value);
    if (!low.unit.equals(high.unit) || span.signum() <= 0) {
      throw new VergeException("--find " + text + ": the range must rise, in one kind of unit");
    }
    int magnitude = span.precision() - span.scale() - 1;
    Quantity step =
        precision == null
            ? new Quantity(
                BigDecimal.ONE.movePointLeft(DECIMALS - Math.min(0, magnitude)), low.unit)
            : quantity(precision, written);
    if (step.value.signum() <= 0 || !step.unit.equals(low.unit)) {
      throw new VergeException("--precision must be above 0, and in the kind of unit of " + text);
    }
    // A step such as 1 km/h has no end in decimals.
    BigDecimal size = step.value.round(new MathContext(6, RoundingMode.DOWN)).stripTrailingZeros();
    BigDecimal first = low.value.divide(size, 0, RoundingMode.CEILING);
    BigDecimal last = high.value.divide(size, 0, RoundingMode.FLOOR);
    if (first.compareTo(last) >= 0 || first.abs().max(last.abs()).compareTo(MOST_STEPS) > 0) {
      throw new VergeException(
          "--find %s: in steps of %s the range must have from 2 to 1e18 values; change --precision"
              .formatted(text, size.toPlainString()));
    }
    return new ConstantRange(
        text.substring(0, equals).strip(),
        size,
        first.longValue(),
        last.longValue(),
        low.unit,
        written);
  }

  private static String unitOf(String text) {
    Matcher parts = QUANTITY.matcher(text);
    if (!parts.matches()) {
      throw new VergeException("'" + text + "' is not a number such as 1.5, 200ms or 50km/h");
    }
    return parts.group(2) == null ? "" : parts.group(2);
  }

  private static Quantity quantity(String text, String otherwise) {
    String own = unitOf(text);
    String number = text.substring(0, own.isEmpty() ? text.length() : text.lastIndexOf(own));
    Quantity unit = unit(own.isEmpty() ? otherwise : own);
    BigDecimal value = new BigDecimal(number.replaceAll("\\h", "")).multiply(unit.value);
    return new Quantity(value.round(new MathContext(24)), unit.unit);
  }

  /** The size in SI of a unit that the language knows. */
  private static Quantity unit(String written) {
    return switch (SpecificationParser.expression(SourceText.of("the unit", "1" + written))) {
      case Expr.Numeral it when it.timed() || written.isEmpty() ->
          new Quantity(decimal(it.value()), it.timed() ? "s" : "");
      case Expr.Measure it -> new Quantity(decimal(it.unit().sizeInSi()), it.unit().si());
      default -> throw new VergeException("'" + written + "' is no unit of time or of motion");
    };
  }

  private static BigDecimal decimal(Rational value) {
    return new BigDecimal(value.numerator())
        .divide(new BigDecimal(value.denominator()), MathContext.DECIMAL128);
  }

  /** So many steps, in SI. */
  public BigDecimal value(long steps) {
    return new BigDecimal(
        step.multiply(BigDecimal.valueOf(steps)).stripTrailingZeros().toPlainString());
  }

  /** The same as specification text. */
  public String text(long steps) {
    return value(steps).toPlainString() + unit;
  }

  /** The same in the unit that the range was written in, to six digits. */
  String asWritten(long steps, RoundingMode rounding) {
    BigDecimal value = value(steps).divide(unit(written).value, MathContext.DECIMAL64);
    return value.round(new MathContext(6, rounding)).stripTrailingZeros().toPlainString() + written;
  }

  /** So many values from end to end, or all if the range has fewer. */
  long[] evenlySpaced(int count) {
    return LongStream.range(0, count)
        .map(i -> i == count - 1 ? last : first + Math.round((last - first) * (i / (count - 1.0))))
        .distinct()
        .toArray();
  }

  /** Both ends, and round numbers between them that make at most about so many intervals. */
  long[] grid(int intervals) {
    long stride = 1;
    for (int digit = 0; (last - first - 1) / stride >= intervals; digit++) {
      stride = digit % 3 == 1 ? stride / 2 * 5 : stride * 2;
    }
    long size = stride;
    LongStream inner =
        LongStream.rangeClosed(Math.ceilDiv(first, size), Math.floorDiv(last, size))
            .map(i -> i * size);
    return LongStream.concat(LongStream.of(first, last), inner).sorted().distinct().toArray();
  }
}
