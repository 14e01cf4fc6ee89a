package dev.verge.runner.mining;

import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.Status;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The result of a search for one constant.
 *
 * @param status what a check of all the logs gives at {@code steps}
 * @param steps the tightest value that has the best status found; if all are violated, the loosest
 * @param higherPasses whether raising the constant loosens the requirements
 * @param setBy what fails one step tighter or, if all values are violated, at the loosest; null if
 *     the range ends first
 * @param reasons in words, what stands against a clean pass at this value, unless it is a violation
 * @param untested the requirements of which no log demands anything at this value
 */
public record MinedValue(
    ConstantRange range,
    Status status,
    long steps,
    boolean higherPasses,
    @Nullable Witness setBy,
    List<String> reasons,
    List<String> untested) {

  /**
   * Where a requirement fails.
   *
   * @param requirement null if the fault is the log's as a whole
   * @param time the worst sample of the worst episode or, without episodes, that of the verdict
   * @param text what a check says of it
   */
  public record Witness(
      RunOutcome run, @Nullable String requirement, OptionalLong time, String text) {}

  /** The value in SI, if the data shows that no log is violated at it. */
  public Optional<BigDecimal> found() {
    return status == Status.PASSED || status == Status.OPEN
        ? Optional.of(range.value(steps))
        : Optional.empty();
  }
}
