package dev.verge.bench;

import dev.verge.Context;
import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Specification;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Live monitors at 100 Hz, with each time off by up to 1 ms. */
public final class JitteredSteps {
  private static final long SPAN = (SineSignals.SAMPLES + 1) * (SineSignals.SECOND / 100);

  private JitteredSteps() {}

  static void register(Map<String, Callable<Double>> all) {
    all.put("live-past", () -> Jmh.nanos(PastWindows.class));
    all.put("live-future", () -> Jmh.nanos(FutureWindows.class));
    all.put("live-deadline", () -> Jmh.nanos(OneDeadline.class));
    all.put("live-suite", () -> Jmh.nanos(EightRules.class));
    all.put("live-suite-bytes", () -> Jmh.bytes(EightRules.class));
    all.put("live-acc", () -> Jmh.nanos(CruiseExample.class));
    all.put("live-acc-bytes", () -> Jmh.bytes(CruiseExample.class));
    ColdStart.register(all);
  }

  /** A monitor of {@code x} and {@code y}. Each invocation goes on from the last. */
  @State(Scope.Thread)
  public abstract static class TwoSignals {
    private final SineSignals signals = new SineSignals(SineSignals.SAMPLES);
    private final long[] times = signals.jittered().times();
    private final Input x;
    private final @Nullable Input y;
    final Monitor monitor;
    private long start;
    double sum;

    TwoSignals(String text) {
      Specification specification = Specification.parse(text);
      monitor = specification.newMonitor();
      x = monitor.input("x");
      y = specification.inputs().size() > 1 ? monitor.input("y") : null;
    }

    @Benchmark
    @OperationsPerInvocation(SineSignals.SAMPLES)
    public double watch() {
      feed(monitor, x, y, signals.x, signals.y, times, start);
      start += SPAN;
      return sum;
    }

    private static void feed(
        Monitor monitor,
        Input x,
        @Nullable Input y,
        double[] xs,
        double[] ys,
        long[] times,
        long start) {
      for (int i = 0; i < times.length; i++) {
        x.set(xs[i]);
        if (y != null) {
          y.set(ys[i]);
        }
        monitor.step(start + times[i]);
      }
    }
  }

  /** Takes the robustness at every sample. */
  public abstract static class EveryValue extends TwoSignals {
    EveryValue(String formula) {
      super("require r: " + formula);
      monitor.requirement("r").onRobustness((time, robustness) -> sum += robustness);
    }
  }

  public static class PastWindows extends EveryValue {
    public PastWindows() {
      super("H[0,1] (x > 5 -> O[0,0.1] y > 0)");
    }
  }

  public static class FutureWindows extends EveryValue {
    public FutureWindows() {
      super("G[0,1] F[0,0.1] x > 5");
    }
  }

  /** {@code G p} for each p, with a rule on its failures. */
  public abstract static class WithRules extends TwoSignals {
    WithRules(List<String> bodies) {
      super(
          IntStream.range(0, bodies.size())
              .mapToObj(
                  i ->
                      "require r%d: G (%s)\non violated(r%d): act()\n"
                          .formatted(i, bodies.get(i), i))
              .collect(Collectors.joining()));
      monitor.onAction("act", action -> sum++);
    }
  }

  public static class OneDeadline extends WithRules {
    public OneDeadline() {
      super(JitteredChecks.SUITE.subList(0, 1));
    }
  }

  public static class EightRules extends WithRules {
    public EightRules() {
      super(JitteredChecks.SUITE);
    }
  }

  /**
   * {@code examples/acc} as it stands, with its output and its rule. The road is reported to change
   * every 20 s, and the gap is too short on ice.
   */
  @State(Scope.Thread)
  public static class CruiseExample {
    private final SineSignals signals = new SineSignals(SineSignals.SAMPLES);
    private final long[] times = signals.jittered().times();
    private final double[] speeds = Arrays.stream(signals.x).map(x -> 20 + 0.2 * x).toArray();
    private final double[] leadSpeeds = Arrays.stream(signals.y).map(y -> 20 + 0.2 * y).toArray();
    private final double[] gaps = Arrays.stream(signals.y).map(y -> 80 + y).toArray();
    private final Monitor monitor;
    private final Input speed;
    private final Input leadSpeed;
    private final Input gap;
    private double sum;

    public CruiseExample() {
      Context road = new Context();
      for (long report = 0; report * 20 * SineSignals.SECOND < SPAN; report++) {
        road.add("route", "road_index", report * 20 * SineSignals.SECOND, "" + (1 + report % 5));
      }
      Path file = Path.of(System.getProperty("verge.root", "."), "examples", "acc", "acc.verge");
      monitor = Specification.load(file).newMonitor(Options.defaults().withContext(road));
      speed = monitor.input("speed");
      leadSpeed = monitor.input("lead_speed");
      gap = monitor.input("gap");
      monitor.onAction("slow_down", action -> sum += action.argument(0));
    }

    @Benchmark
    @OperationsPerInvocation(SineSignals.SAMPLES)
    public double drive() {
      reset();
      for (int i = 0; i < SineSignals.SAMPLES; i++) {
        step(i);
      }
      return sum;
    }

    void reset() {
      monitor.reset();
    }

    void step(int i) {
      speed.set(speeds[i]);
      leadSpeed.set(leadSpeeds[i]);
      gap.set(gaps[i]);
      monitor.step(times[i]);
    }
  }
}
