package dev.verge.bench;

import dev.verge.Log;
import dev.verge.Report;
import dev.verge.Specification;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Checks of logs at 100 Hz, with each time off by up to 1 ms. */
public final class JitteredChecks {
  /** The p of eight mixed requirements {@code G p}. */
  static final List<String> SUITE =
      List.of(
          "x > 5 -> F[0,3] y > 0",
          "x > 9 -> O[0,0.5] x < 8",
          "|x - y| < 30",
          "y > 9 -> G[0,0.2] y > 2",
          "x > 12 -> H[0,0.3] x > 0",
          "x < -11 -> F[0,4] x > 0",
          "x * x + y * y < 600",
          "y < -11 -> F[0,5] G[0,0.5] y > 0");

  private JitteredChecks() {}

  static void register(Map<String, Callable<Double>> all) {
    all.put("check-future", () -> Jmh.nanos(NestedFuture.class));
    all.put("check-suite", () -> Jmh.nanos(WholeSuite.class));
    all.put("check-short", () -> Jmh.nanos(ShortLogs.class));
  }

  /** Keeps every robustness value. */
  public static class NestedFuture extends RecordedWorkload {
    public NestedFuture() {
      super("require r: G[0,1] F[0,0.1] x > 5", SineSignals::jittered);
    }
  }

  /** The verdicts, margins and episodes of all eight. */
  @State(Scope.Thread)
  public static class WholeSuite {
    private final Specification specification =
        Specification.parse(
            IntStream.range(0, SUITE.size())
                .mapToObj(index -> "require r%d: G (%s)".formatted(index, SUITE.get(index)))
                .collect(Collectors.joining("\n")));
    private final Log log = new SineSignals(SineSignals.SAMPLES).jittered();

    @Benchmark
    @OperationsPerInvocation(SineSignals.SAMPLES)
    public Report check() {
      return specification.check(log);
    }
  }

  /** The last of them on 2,000 logs of 500 samples, one call each. */
  @State(Scope.Thread)
  public static class ShortLogs {
    private static final int LENGTH = 500;

    private final Specification specification =
        Specification.parse("require r: G (" + SUITE.getLast() + ")");
    private final Log[] logs = new Log[SineSignals.SAMPLES / LENGTH];

    public ShortLogs() {
      SineSignals signals = new SineSignals(SineSignals.SAMPLES);
      long[] times = signals.jittered().times();
      Arrays.setAll(
          logs,
          index ->
              Log.of(Arrays.copyOfRange(times, index * LENGTH, (index + 1) * LENGTH))
                  .with("y", Arrays.copyOfRange(signals.y, index * LENGTH, (index + 1) * LENGTH)));
    }

    @Benchmark
    @OperationsPerInvocation(SineSignals.SAMPLES)
    public void check(Blackhole sink) {
      for (Log log : logs) {
        sink.consume(specification.check(log));
      }
    }
  }
}
