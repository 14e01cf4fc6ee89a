package dev.verge.runner.mining;

import dev.verge.runner.report.CheckResults;
import java.util.Map;
import java.util.function.Predicate;

/** Judges the same logs again and again, with other constants. */
@FunctionalInterface
public interface TrialJudge {
  /**
   * Judges the logs whose names pass a test.
   *
   * @param constants specification text, by the name of each constant
   * @throws dev.verge.VergeException if a log cannot be read, or the values make no specification
   */
  CheckResults judge(Map<String, String> constants, Predicate<String> logs)
      throws InterruptedException;
}
