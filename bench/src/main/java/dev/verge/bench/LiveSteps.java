package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Specification;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a monitor {@code x} and {@code y}, a sample at a time. Each call goes on from the last.
 * Those named "live-" are at 100 Hz, with each time off by up to 1 ms.
 */
final class LiveSteps implements Callable<Double> {
  /** Windows that look back. */
  static final String PAST = "require r: H[0,100] (x > 5 -> O[0,10] y > 0)";

  /** A mean, a maximum and a count over one past window. */
  private static final String TERMS =
      "require r: mean[0,%1$s](x) + max[0,%1$s](y) < count[0,%1$s](x > 5)";

  /** Three windows of one width that look ahead, over a threshold. */
  private static final String THREE_DEEP = "F[0,%1$s] G[0,%1$s] F[0,%1$s] x > %2$s";

  private final SineSignals signals = new SineSignals(SineSignals.SAMPLES);
  private final long[] times;
  private final Monitor monitor;
  private final Input x;
  private final @Nullable Input y;
  private long start;
  private double sum;

  private LiveSteps(String text, Function<SineSignals, Log> sampling) {
    times = sampling.apply(signals).times();
    Specification specification = Specification.parse(text);
    monitor = specification.newMonitor();
    x = monitor.input("x");
    y = specification.inputs().size() > 1 ? monitor.input("y") : null;
  }

  static void register(Workloads all) {
    all.time("online-future", () -> regular(LogChecks.NESTED));
    all.time("online-past", () -> regular(PAST));
    all.growth("growth-online", LiveSteps::regular);
    all.time("terms-narrow", () -> regular(TERMS.formatted(10)));
    all.put("terms-bytes", all.time("terms-wide", () -> regular(TERMS.formatted(100_000)))::bytes);
    all.time("live-past", () -> jittered("require r: H[0,1] (x > 5 -> O[0,0.1] y > 0)"));
    all.time("live-future", () -> jittered("require r: G[0,1] F[0,0.1] x > 5"));
    all.time("live-deadline", () -> withRules(LogChecks.SUITE.subList(0, 1)));
    all.time("live-missed", () -> withRules(List.of("x > 5 -> F[0,1] y > 11")));
    all.time("live-nested-1", () -> withRules(List.of(THREE_DEEP.formatted(1, -10))));
    all.time("live-nested-100", () -> withRules(List.of(THREE_DEEP.formatted(100, -10))));
    all.time("live-nested-failing", () -> withRules(List.of(THREE_DEEP.formatted(1, 0))));
    all.put("live-suite-bytes", all.time("live-suite", () -> withRules(LogChecks.SUITE))::bytes);
  }

  static LiveSteps regular(String text) {
    return new LiveSteps(text, SineSignals::regular).takingEveryValue();
  }

  private static LiveSteps jittered(String text) {
    return new LiveSteps(text, SineSignals::jittered).takingEveryValue();
  }

  private LiveSteps takingEveryValue() {
    monitor.requirement("r").onRobustness((time, robustness) -> sum += robustness);
    return this;
  }

  /** {@code G p} for each p, with a rule on its failures. */
  private static LiveSteps withRules(List<String> bodies) {
    String text =
        VariedCase.lines(
            bodies.size(),
            i -> "require r%1$d: G (%2$s)\non violated(r%1$d): act()".formatted(i, bodies.get(i)));
    LiveSteps steps = new LiveSteps(text, SineSignals::jittered);
    steps.monitor.onAction("act", action -> steps.sum++);
    return steps;
  }

  /** Returns the sum of the robustness values so far, or the number of actions. */
  @Override
  public Double call() {
    feed(monitor, x, y, signals.x, signals.y, times, start);
    start += times[times.length - 1] + times[1] - times[0];
    // Nanoseconds run out after 292 years.
    if (start > Long.MAX_VALUE / 4) {
      monitor.reset();
      start = 0;
    }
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
