package dev.verge.bench;

import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one task in a JVM of its own: two seconds to warm up, and two to measure. */
@State(Scope.Thread)
public class Jmh {
  /** One of {@link Workloads#task}, by the number under which the other JVM finds it. */
  record Task(int number, int operations) {
    /** Nanoseconds an operation, in the best iteration. */
    double nanos() throws RunnerException {
      return new Runner(options().build()).runSingle().getPrimaryResult().getStatistics().getMin();
    }

    /** Bytes allocated an operation. */
    double bytes() throws RunnerException {
      RunResult result = new Runner(options().addProfiler(GCProfiler.class).build()).runSingle();
      return Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
          .getScore();
    }

    private ChainedOptionsBuilder options() {
      return new OptionsBuilder()
          .include(Jmh.class.getName())
          .param("task", Integer.toString(number))
          .operationsPerInvocation(operations)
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

  @Param("0")
  public int task;

  private @Nullable Callable<?> work;

  @Setup
  public void prepare() throws Exception {
    work = new Workloads().prepare(task);
  }

  @Benchmark
  public Object run() throws Exception {
    return Objects.requireNonNull(work).call();
  }
}
