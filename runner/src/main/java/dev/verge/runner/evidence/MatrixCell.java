package dev.verge.runner.evidence;

import dev.verge.Hops;
import dev.verge.Result;
import dev.verge.runner.report.RequirementOutcome;

/**
 * One requirement in one run.
 *
 * @param margin NaN where it is not known
 * @param hops what outranks the margin if the requirement mentions a mode; else 0
 * @param nanosViolated how long its episodes last together
 */
public record MatrixCell(
    RequirementOutcome outcome, double margin, double hops, long episodes, long nanosViolated) {
  static final MatrixCell NOT_JUDGED =
      new MatrixCell(RequirementOutcome.ERROR, Double.NaN, 0, 0, 0);

  /** With {@code byRobustness}, the robustness stands in for the margin. */
  static MatrixCell of(RequirementOutcome outcome, Result result, boolean byRobustness) {
    Result.Unlisted unlisted = result.unlisted();
    long episodes = result.episodes().size() + (unlisted == null ? 0 : unlisted.count());
    long nanos = unlisted == null ? 0 : unlisted.nanos();
    for (Result.Episode episode : result.episodes()) {
      nanos += episode.end() - episode.start();
    }
    Hops hops = byRobustness ? result.hops() : result.marginHops();
    double margin = byRobustness ? result.robustness() : result.margin();
    // Adding zero drops the sign of -0.0, as a stored report does.
    return new MatrixCell(
        outcome, margin + 0.0, hops == null ? 0 : hops.count() + 0.0, episodes, nanos);
  }
}
