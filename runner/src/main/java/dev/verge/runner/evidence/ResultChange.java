package dev.verge.runner.evidence;

import static dev.verge.runner.report.RequirementOutcome.PASSED;
import static dev.verge.runner.report.RequirementOutcome.UNTESTED;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Locale;

/** How one requirement's result in one run differs from the baseline's. */
public record ResultChange(
    RequirementMatrix.Row run,
    RequirementMatrix.Column requirement,
    MatrixCell before,
    MatrixCell after,
    double loss,
    Kind kind) {
  static final Comparator<ResultChange> WORST_FIRST =
      Comparator.comparing(ResultChange::kind)
          .thenComparing(it -> it.before.outcome() == it.after.outcome())
          .thenComparing(it -> it.after.outcome())
          .thenComparingDouble(it -> Double.isNaN(it.loss) ? 0 : -it.loss)
          .thenComparingLong(it -> it.before.nanosViolated() - it.after.nanosViolated());

  /** What a change means, worst first. */
  public enum Kind {
    /** It passed and no longer does, or its margin fell by more than the limit. */
    REGRESSED,
    /** Its margin is no longer known, so it may have fallen by any amount. */
    UNKNOWN,
    WORSE,
    /** It is neither worse nor better, as when a violated requirement is no longer tested. */
    CHANGED,
    BETTER;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static ResultChange of(
      RequirementMatrix.Row run,
      RequirementMatrix.Column requirement,
      MatrixCell before,
      MatrixCell after,
      LossLimit limit) {
    double loss = loss(before, after);
    return new ResultChange(
        run, requirement, before, after, loss, classify(before, after, loss, limit));
  }

  /** By how much the margin fell. It is NaN unless both runs tested it and give it a margin. */
  private static double loss(MatrixCell before, MatrixCell after) {
    if (before.outcome() == UNTESTED || after.outcome() == UNTESTED) {
      return Double.NaN;
    } else if (before.hops() != after.hops()) {
      return (before.hops() - after.hops()) * Double.POSITIVE_INFINITY;
    } else if (before.margin() == after.margin()) {
      return 0;
    } else if (!Double.isFinite(before.margin() - after.margin())) {
      return before.margin() - after.margin();
    }
    // In decimals, so that a fall from 2.5 to 2.4 is 0.1 and no more.
    return BigDecimal.valueOf(before.margin())
        .subtract(BigDecimal.valueOf(after.margin()))
        .doubleValue();
  }

  private static Kind classify(MatrixCell before, MatrixCell after, double loss, LossLimit limit) {
    if ((before.outcome() == PASSED && after.outcome() != PASSED)
        || limit.isExceeded(before.margin(), loss)) {
      return Kind.REGRESSED;
    }
    boolean hadMargin = !Double.isNaN(before.margin()) && before.outcome() != UNTESTED;
    if (hadMargin && Double.isNaN(after.margin()) && !limit.isUnlimited()) {
      return Kind.UNKNOWN;
    }
    int outcomes = after.outcome().compareTo(before.outcome());
    if (outcomes != 0) {
      return outcomes < 0 ? Kind.WORSE : after.outcome() == PASSED ? Kind.BETTER : Kind.CHANGED;
    } else if (loss > 0 || after.nanosViolated() > before.nanosViolated()) {
      return Kind.WORSE;
    }
    return loss < 0 || after.nanosViolated() < before.nanosViolated() ? Kind.BETTER : Kind.CHANGED;
  }
}
