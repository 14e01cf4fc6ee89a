package dev.verge.runner.check;

import dev.verge.Options;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.PassPolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Judges logs. A fault in a log is a finding; a fault in the specification ends the job. */
public final class CheckJob {
  private final String source;
  private final Function<Map<String, Type>, Specification> compiler;
  private final Map<Map<String, Type>, Specification> compiled = new ConcurrentHashMap<>();
  private final LogReporter reporter;
  private final LogOptions reading;
  private final PassPolicy policy;
  private final ProgressBar progress;

  /** The compiler of the named source is asked once for each set of types that a log gives. */
  public CheckJob(
      String source,
      Function<Map<String, Type>, Specification> compiler,
      LogReporter reporter,
      LogOptions reading,
      PassPolicy policy,
      ProgressBar progress) {
    this.source = source;
    this.compiler = compiler;
    this.reporter = reporter;
    this.reading = reading;
    this.policy = policy;
    this.progress = progress;
  }

  /** One that checks the logs in this process. */
  public static CheckJob local(
      String source,
      Function<Map<String, Type>, Specification> compiler,
      Options options,
      LogOptions reading,
      PassPolicy policy,
      ProgressBar progress) {
    LogReporter reporter = new LocalLogReporter(options, reading, progress);
    return new CheckJob(source, compiler, reporter, reading, policy, progress);
  }

  /** Judges each log by itself, one on each processor; or merges them by time, and judges that. */
  public CheckResults judge(LogFinder found, boolean merge) throws InterruptedException {
    if (merge || !found.several()) {
      found.requireAll();
      progress.start(1);
      return new CheckResults(List.of(judge(found.logs())), false, reading.key() != null);
    }
    progress.start(found.logs().size());
    ExecutorService workers =
        Executors.newFixedThreadPool(
            Runtime.getRuntime().availableProcessors(), Thread.ofPlatform().daemon().factory());
    try {
      List<Future<CheckResults.Log>> jobs = new ArrayList<>();
      found.logs().forEach(path -> jobs.add(workers.submit(() -> judge(List.of(path)))));
      List<CheckResults.Log> logs = new ArrayList<>();
      for (Future<CheckResults.Log> job : jobs) {
        logs.add(job.get());
      }
      found.faults().forEach((name, fault) -> logs.add(CheckResults.Log.unreadable(name, fault)));
      return new CheckResults(logs, true, reading.key() != null);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      workers.shutdownNow();
    }
  }

  /** Judges files that are joined by time into one log. */
  public CheckResults.Log judge(List<Path> paths) throws InterruptedException {
    String name = paths.stream().map(Path::toString).collect(Collectors.joining(" + "));
    try {
      Map<String, Type> types;
      try {
        types = Logs.types(paths, reading);
      } catch (VergeException e) {
        return unreadable(name, paths, e);
      }
      Specification specification = compiled.computeIfAbsent(types, compiler);
      if (specification.requirements().isEmpty()) {
        throw new VergeException(source + " has no requirement to check");
      }
      try {
        return reporter.examine(name, paths, types, specification).assess(specification, policy);
      } catch (VergeException e) {
        return unreadable(name, paths, e);
      }
    } finally {
      progress.finishedOne();
    }
  }

  /** A reader that was interrupted has found no fault in its log. */
  private static CheckResults.Log unreadable(String name, List<Path> paths, VergeException failure)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    String message = String.valueOf(failure.getMessage());
    boolean named = paths.stream().anyMatch(path -> message.contains(path.toString()));
    return CheckResults.Log.unreadable(name, named ? message : name + ": " + message);
  }
}
