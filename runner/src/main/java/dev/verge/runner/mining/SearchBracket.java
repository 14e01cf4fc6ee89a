package dev.verge.runner.mining;

/**
 * A whole number that fails and one that passes, which close in on each other. It bisects, at round
 * numbers, and takes two short cuts. Margins that lie on a line lead straight to its zero, as in
 * the secant method. And a round number that passes is often the answer, since a deadline is a
 * whole number of sample periods.
 */
final class SearchBracket {
  private long bad;
  private long good;
  private double margin;

  /** Where the line through the margins at the last two failures meets zero; or NaN. */
  private double zero = Double.NaN;

  private int failuresInARow;
  private int guessesInARow;

  /** The margin is that at the failing value, or NaN. */
  SearchBracket(long bad, double margin, long good) {
    this.bad = bad;
    this.margin = margin;
    this.good = good;
  }

  boolean isClosed() {
    return Math.abs(good - bad) <= 1;
  }

  long good() {
    return good;
  }

  /** The value to try, strictly between the two. */
  long next() {
    long low = Math.min(bad, good) + 1;
    long high = Math.max(bad, good) - 1;
    // Margins need not be near a line, so bisection gets at least every third turn.
    boolean guessed = zero >= low - 1 && zero <= high + 1 && guessesInARow < 2;
    guessesInARow = guessed ? guessesInARow + 1 : 0;
    if (guessed) {
      return Math.clamp((long) (good > bad ? Math.ceil(zero) : Math.floor(zero)), low, high);
    } else if (failuresInARow == 2 && good % 100 == 0) {
      return good > bad ? high : low;
    }
    long middle = low + (high - low) / 2;
    long unit = 1;
    while (unit <= (high - low) / 30) {
      unit *= 10;
    }
    return Math.floorDiv(middle + unit / 2, unit) * unit;
  }

  void passed(long value) {
    good = value;
    failuresInARow = 0;
  }

  void failed(long value, double itsMargin) {
    zero = value - itsMargin * (value - bad) / (itsMargin - margin);
    bad = value;
    margin = itsMargin;
    failuresInARow++;
  }
}
