package dev.verge.runner.example;

import dev.verge.runner.report.Status;
import java.util.List;

/**
 * How the examples of one file did.
 *
 * @param neverPassed the requirements that no successful example expects to pass
 * @param neverViolated those that none expects to fail
 */
public record ExampleSuite(
    String file, List<Outcome> examples, List<String> neverPassed, List<String> neverViolated) {

  /**
   * One example.
   *
   * @param status {@code VIOLATED} if an expectation was not met; {@code ERROR} if it could not run
   * @param failures each begins with its file and line
   */
  public record Outcome(String name, Status status, List<String> failures) {}
}
