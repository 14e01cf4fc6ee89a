package dev.verge.runner;

import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.runner.check.CheckJob;
import dev.verge.runner.check.LogFinder;
import dev.verge.runner.check.ProgressBar;
import dev.verge.runner.check.SpecificationSource;
import dev.verge.runner.evidence.RequirementMatrix;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.PassPolicy;
import dev.verge.runner.report.RunOutcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads log files and judges them as {@code verge check} does. Threads may share one. */
public final class LogCheck {
  private final Function<Map<String, Type>, Specification> compiler;
  private final Options options;
  private final LogOptions reading;
  private final PassPolicy policy;

  private LogCheck(
      Function<Map<String, Type>, Specification> compiler,
      Options options,
      LogOptions reading,
      PassPolicy policy) {
    this.compiler = compiler;
    this.options = options;
    this.reading = reading;
    this.policy = policy;
  }

  private LogCheck(Function<Map<String, Type>, Specification> compiler) {
    this(compiler, Options.defaults(), LogOptions.defaults(), new PassPolicy(false, 0));
  }

  /** For a specification's file, which is compiled with the types that a log declares, if any. */
  public static LogCheck of(Path specification) {
    SpecificationSource recipe =
        new SpecificationSource(
            specification.toString(), null, Map.of(), List.of(), new ConcurrentHashMap<>());
    Map<Map<String, Type>, Specification> compiled = new ConcurrentHashMap<>();
    return new LogCheck(types -> compiled.computeIfAbsent(types, recipe::compile));
  }

  public static LogCheck of(Specification specification) {
    return new LogCheck(types -> specification);
  }

  public LogCheck withOptions(Options changed) {
    return new LogCheck(compiler, changed, reading, policy);
  }

  /** Says how the log is to be read, such as which column has its times or its keys. */
  public LogCheck withLogOptions(LogOptions changed) {
    return new LogCheck(compiler, options, changed, policy);
  }

  /** Whether a run that ends before every requirement is settled may pass. */
  public LogCheck withAllowOpen(boolean allowed) {
    return new LogCheck(compiler, options, reading, new PassPolicy(allowed, policy.minDuration()));
  }

  /** The shortest run that can pass. */
  public LogCheck withMinDuration(long nanos) {
    return new LogCheck(compiler, options, reading, new PassPolicy(policy.allowOpen(), nanos));
  }

  /**
   * Checks a log. Further files are joined with it by time.
   *
   * @throws VergeException if a file cannot be read, or the specification has a fault
   */
  public LogOutcome check(Path log, Path... merged) throws InterruptedException {
    CheckResults.Log found = job().judge(Stream.concat(Stream.of(log), Stream.of(merged)).toList());
    if (found.error() != null) {
      throw new VergeException(found.error());
    }
    List<String> reasons = new ArrayList<>();
    Map<String, Report> runs = new LinkedHashMap<>();
    for (RunOutcome run : found.runs()) {
      runs.put(run.key(), run.report());
      String prefix = run.key().isEmpty() ? "" : run.key() + ": ";
      run.reasons().forEach(reason -> reasons.add(prefix + reason.text()));
    }
    return new LogOutcome(
        Report.Outcome.valueOf(found.status().name()),
        List.copyOf(reasons),
        Collections.unmodifiableMap(runs));
  }

  /**
   * Checks each log by itself. A log that cannot be read is a row with the status {@code ERROR}.
   *
   * @param logs files, folders and patterns, as {@code verge check} takes them
   * @throws VergeException if they name no log, or the specification has a fault
   */
  public RequirementMatrix matrix(String... logs) throws InterruptedException {
    if (logs.length == 0) {
      throw new VergeException("name a log to check");
    }
    return RequirementMatrix.of(
        job().judge(new LogFinder(List.of(logs), List.of(), reading), false));
  }

  private CheckJob job() {
    return CheckJob.local(
        "the specification", compiler, options, reading, policy, ProgressBar.silent());
  }
}
