package dev.verge.lang.logic;

/**
 * What raising a constant does to a term's value, or to a formula's truth, as far as its text
 * shows.
 */
public enum Polarity {
  /** It does not occur. */
  NONE,
  /** As in {@code x < k}, and {@code F[0, k] p}. */
  POSITIVE,
  /** As in {@code x > k}, and {@code G[0, k] p}. */
  NEGATIVE,
  /** It depends on the sign of some other number, as in {@code gap > k * speed}. */
  BY_SIGN,
  /** It may go both ways, as in {@code |x - k| < 1}, and {@code F[k, k + 1] p}. */
  MIXED;

  /** That of a sum, or of a conjunction. */
  public Polarity and(Polarity other) {
    return this != other && negated() == other ? MIXED : compareTo(other) > 0 ? this : other;
  }

  public Polarity negated() {
    return this == POSITIVE ? NEGATIVE : this == NEGATIVE ? POSITIVE : this;
  }

  /** That of a function of it: {@code BY_SIGN} for a product, {@code MIXED} for any other. */
  public Polarity atLeast(Polarity least) {
    return this == NONE ? NONE : and(least);
  }
}
