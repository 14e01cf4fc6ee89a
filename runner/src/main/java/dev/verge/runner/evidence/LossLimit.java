package dev.verge.runner.evidence;

import dev.verge.VergeException;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How far a margin may fall: one {@code --max-loss}.
 *
 * @param pattern the requirements that it is for
 * @param relative whether the amount is a percentage of the size of the earlier margin
 */
public record LossLimit(String pattern, double amount, boolean relative) {
  private static final Pattern FORM =
      Pattern.compile("(?:(.+)=)? *(inf|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?) *(%?) *");

  /** Reads "0.5", "10%", "inf" or, for some requirements, "GAP_*=0.5". */
  public static LossLimit parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new VergeException(
          "--max-loss is a number from 0 up in the margin's own unit, or a percentage, such as 0.5,"
              + " 10% or 'REQ_12=0.5', but not '"
              + text
              + "'");
    }
    return new LossLimit(
        parts.group(1) == null ? "*" : parts.group(1).strip(),
        Double.parseDouble(parts.group(2).replace("inf", "Infinity")),
        !parts.group(3).isEmpty());
  }

  /** Whether it allows any loss. */
  boolean isUnlimited() {
    return Double.isInfinite(amount);
  }

  /** Whether a loss from an earlier margin is too large. No finite limit allows an infinite one. */
  boolean isExceeded(double before, double loss) {
    if (isUnlimited() || !(loss > 0)) {
      return false;
    } else if (Double.isInfinite(loss)) {
      return true;
    }
    BigDecimal allowed = BigDecimal.valueOf(amount);
    if (relative) {
      allowed = allowed.multiply(BigDecimal.valueOf(Math.abs(before))).movePointLeft(2);
    }
    return BigDecimal.valueOf(loss).compareTo(allowed) > 0;
  }
}
