package dev.verge.runner.check;

import dev.verge.Report;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.logs.Recording;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.PassPolicy;
import dev.verge.runner.report.RunOutcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads a log and checks each of its runs. Threads may share one. */
public interface LogReporter {
  /** A log's reports by key, in the order in which the keys first occur. */
  record Examined(RunOutcome.Source source, Map<String, Report> reports) {
    public CheckResults.Log assess(Specification specification, PassPolicy policy) {
      List<RunOutcome> runs = new ArrayList<>();
      reports.forEach((key, report) -> runs.add(policy.assess(specification, source, key, report)));
      return CheckResults.Log.of(source.name(), runs);
    }
  }

  /**
   * Checks files that are joined into one log.
   *
   * @param types those for which the specification was compiled
   * @throws dev.verge.VergeException at the log's first fault
   */
  Examined examine(
      String name, List<Path> paths, Map<String, Type> types, Specification specification)
      throws InterruptedException;

  /** Describes a recording that has been read to its end. */
  static RunOutcome.Source source(String name, Recording recording) {
    return new RunOutcome.Source(
        name, recording.bindings(), recording.timeStyle(), recording.cutShort());
  }
}
