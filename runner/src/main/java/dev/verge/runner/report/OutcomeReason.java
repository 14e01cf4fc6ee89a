package dev.verge.runner.report;

import org.jspecify.annotations.Nullable;

/**
 * One thing that stands between a run and a clean pass.
 *
 * @param status {@link Status#PASSED} if the user has allowed it
 * @param requirement null if it concerns the log as a whole
 */
public record OutcomeReason(Status status, @Nullable String requirement, String text) {
  /** That no run tested a requirement, where each must be tested. */
  static OutcomeReason neverTested(String requirement) {
    return new OutcomeReason(
        Status.INCONCLUSIVE, requirement, requirement + " was never tested (--require-tested)");
  }
}
