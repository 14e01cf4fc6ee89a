package dev.verge;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An exact fraction in lowest terms. Arithmetic runs on longs until they would overflow. */
public final class Rational implements Comparable<Rational> {
  /** The most bits that a numerator or denominator may have. */
  public static final int MAX_BITS = 16_384;

  public static final Rational ZERO = of(0);
  public static final Rational ONE = of(1);

  private static final int SMALL_BITS = 31;

  // Both parts fit in SMALL_BITS, so that a sum of two products fits in a long; or else `big` has
  // them.
  private final long numerator;
  private final long denominator;
  private final @Nullable Parts big;

  private record Parts(BigInteger numerator, BigInteger denominator) {}

  private Rational(long numerator, long denominator, @Nullable Parts big) {
    this.numerator = numerator;
    this.denominator = denominator;
    this.big = big;
  }

  public static Rational of(long value) {
    return of(value, 1);
  }

  /** A fraction; the denominator must not be zero. */
  public static Rational of(long numerator, long denominator) {
    if (denominator > 0 && numerator != Long.MIN_VALUE) {
      long divisor = denominator == 1 ? 1 : gcd(Math.abs(numerator), denominator);
      long top = numerator / divisor;
      long bottom = denominator / divisor;
      if ((Math.abs(top) | bottom) >>> SMALL_BITS == 0) {
        return new Rational(top, bottom, null);
      }
    }
    return of(BigInteger.valueOf(numerator), BigInteger.valueOf(denominator));
  }

  /**
   * A fraction of any size up to {@link #MAX_BITS}.
   *
   * @throws ArithmeticException if it is larger, or the denominator is zero
   */
  public static Rational of(BigInteger numerator, BigInteger denominator) {
    if (denominator.signum() == 0) {
      throw new ArithmeticException("division by zero");
    }
    BigInteger divisor =
        numerator.gcd(denominator).multiply(BigInteger.valueOf(denominator.signum()));
    BigInteger top = numerator.divide(divisor);
    BigInteger bottom = denominator.divide(divisor);
    int bits = Math.max(top.abs().bitLength(), bottom.bitLength());
    if (bits > MAX_BITS) {
      throw tooLarge();
    }
    return bits <= SMALL_BITS
        ? new Rational(top.longValue(), bottom.longValue(), null)
        : new Rational(0, 0, new Parts(top, bottom));
  }

  /** The exact value of a decimal. */
  public static Rational of(BigDecimal value) {
    int scale = value.scale();
    if (scale > MAX_BITS || scale < -MAX_BITS) {
      throw tooLarge();
    }
    return scale >= 0
        ? of(value.unscaledValue(), BigInteger.TEN.pow(scale))
        : of(value.toBigIntegerExact(), BigInteger.ONE);
  }

  public BigInteger numerator() {
    return big == null ? BigInteger.valueOf(numerator) : big.numerator;
  }

  public BigInteger denominator() {
    return big == null ? BigInteger.valueOf(denominator) : big.denominator;
  }

  public boolean isWhole() {
    return big == null ? denominator == 1 : big.denominator.equals(BigInteger.ONE);
  }

  public int signum() {
    return big == null ? Long.signum(numerator) : big.numerator.signum();
  }

  public Rational negate() {
    return big == null
        ? new Rational(-numerator, denominator, null)
        : of(big.numerator.negate(), big.denominator);
  }

  public Rational add(Rational other) {
    if (big == null && other.big == null) {
      return of(
          numerator * other.denominator + other.numerator * denominator,
          denominator * other.denominator);
    }
    return of(
        numerator().multiply(other.denominator()).add(other.numerator().multiply(denominator())),
        denominator().multiply(other.denominator()));
  }

  public Rational subtract(Rational other) {
    return add(other.negate());
  }

  public Rational multiply(Rational other) {
    if (big == null && other.big == null) {
      return of(numerator * other.numerator, denominator * other.denominator);
    }
    return of(numerator().multiply(other.numerator()), denominator().multiply(other.denominator()));
  }

  /** The quotient; the divisor must not be zero. */
  public Rational divide(Rational other) {
    if (big == null && other.big == null) {
      return of(
          numerator * other.denominator * other.signum(), denominator * Math.abs(other.numerator));
    }
    return of(numerator().multiply(other.denominator()), denominator().multiply(other.numerator()));
  }

  /** The greatest whole number that is not above this one. */
  public Rational floor() {
    if (big == null) {
      return of(Math.floorDiv(numerator, denominator));
    }
    return of(big.numerator.subtract(big.numerator.mod(big.denominator)), big.denominator);
  }

  public double doubleValue() {
    return big == null
        ? (double) numerator / denominator
        : decimal(new MathContext(60)).doubleValue();
  }

  @Override
  public int compareTo(Rational other) {
    if (big == null && other.big == null) {
      return Long.compare(numerator * other.denominator, other.numerator * denominator);
    }
    return numerator()
        .multiply(other.denominator())
        .compareTo(other.numerator().multiply(denominator()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rational that
        && numerator == that.numerator
        && denominator == that.denominator
        && Objects.equals(big, that.big);
  }

  @Override
  public int hashCode() {
    return big == null ? Long.hashCode(numerator * 31 + denominator) : big.hashCode();
  }

  /** A decimal where one is exact, else {@code numerator/denominator}. */
  @Override
  public String toString() {
    BigInteger bottom = denominator();
    boolean decimal =
        BigInteger.TEN.modPow(BigInteger.valueOf(bottom.bitLength()), bottom).signum() == 0;
    return decimal ? decimal(MathContext.UNLIMITED).toPlainString() : numerator() + "/" + bottom;
  }

  private BigDecimal decimal(MathContext precision) {
    return new BigDecimal(numerator()).divide(new BigDecimal(denominator()), precision);
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }

  private static ArithmeticException tooLarge() {
    return new ArithmeticException("an exact number needs more than " + MAX_BITS + " bits");
  }
}
