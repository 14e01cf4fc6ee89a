package dev.verge.runner.check;

import dev.verge.Checker;
import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.compile.CompiledSpecification;
import dev.verge.groups.GroupedChecker;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.Recording;
import dev.verge.runner.report.RunOutcome;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Checks a log on the caller's thread. */
public record LocalLogReporter(Options options, LogOptions reading, ProgressBar progress)
    implements LogReporter {
  @Override
  public Examined examine(
      String name, List<Path> paths, Map<String, Type> types, Specification specification)
      throws InterruptedException {
    try (Recording recording = Logs.merge(paths, ReadRequest.of(specification, reading))) {
      return examine(name, recording, specification);
    }
  }

  /** Checks a recording that was opened for this specification. */
  public Examined examine(String name, Recording recording, Specification specification)
      throws InterruptedException {
    Supplier<GroupedChecker> factory =
        () -> CompiledSpecification.of(specification).newRecordingChecker(options);
    Supplier<Checker> tables = () -> specification.newChecker(options);
    Map<String, DeferredChecker> checkers = new LinkedHashMap<>();
    for (Recording.Batch batch = recording.next(); batch != null; batch = recording.next()) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      DeferredChecker checker =
          checkers.computeIfAbsent(batch.key(), key -> new DeferredChecker(factory, tables));
      checker.add(batch.rows());
      if (recording.isEnding()) {
        checker.finish();
      }
      RunOutcome.limitKeys(checkers.size());
      progress.reading(recording);
    }
    Map<String, Report> reports = new LinkedHashMap<>();
    checkers.forEach((key, checker) -> reports.put(key, checker.finish()));
    return new Examined(LogReporter.source(name, recording), reports);
  }
}
