package dev.verge.bench;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs a class's benchmark in a JVM of its own: two seconds to warm up, and two to measure. */
final class Jmh {
  private Jmh() {}

  /** Nanoseconds an operation, in the best iteration. */
  static double nanos(Class<?> workload) throws RunnerException {
    return best(new Runner(options(workload.getCanonicalName() + ".").build()).runSingle());
  }

  /** Bytes allocated an operation. */
  static double bytes(Class<?> workload) throws RunnerException {
    ChainedOptionsBuilder options =
        options(workload.getCanonicalName() + ".").addProfiler(GCProfiler.class);
    RunResult result = new Runner(options.build()).runSingle();
    return Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
        .getScore();
  }

  static double best(RunResult result) {
    return result.getPrimaryResult().getStatistics().getMin();
  }

  static ChainedOptionsBuilder options(String prefix) {
    return new OptionsBuilder()
        .include(Pattern.quote(prefix))
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .forks(1)
        .warmupIterations(4)
        .warmupTime(TimeValue.milliseconds(500))
        .measurementIterations(10)
        .measurementTime(TimeValue.milliseconds(200))
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }
}
