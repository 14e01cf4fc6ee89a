package dev.verge.bench;

import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Specification;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Checks of whole logs. Those named "check-" are at 100 Hz, with each time off by up to 1 ms. */
final class LogChecks {
  /** One window inside another. */
  static final String NESTED = "require r: G[0,100] F[0,10] x > 5";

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

  /** Hybrid distance on a gearbox of four modes. */
  private static final String GEARBOX =
      """
      modes box from gear {
        1 -> 2 when speed >= 15  2 -> 1 when speed <= 15
        2 -> 3 when speed >= 30  3 -> 2 when speed <= 30
        3 -> 4 when speed >= 45  4 -> 3 when speed <= 45
      }
      require r: G[0,100] (box.2 & speed >= 25 -> F[0,4] box.3)
      """;

  /** The safe gap of {@code examples/acc}. */
  private static final String ROAD =
      """
      import road
      input surface: int
      let safe_gap =
        1 + max(0, 0.5 * speed + road_braking_distance(speed) - road_braking_distance(lead_speed))
      require keeps_distance: G gap >= safe_gap
      """;

  private LogChecks() {}

  static void register(Workloads all) {
    all.time("nested", () -> series(NESTED));
    all.time("response", () -> series("require r: G[0,1000] (x > 5 -> F[0,50] y > 0)"));
    all.time("until", () -> series("require r: x > -12 U[0,1000] y > 9"));
    all.time("irregular", () -> series(NESTED, SineSignals::irregular));
    all.time("dense", () -> series("dense linear\n" + NESTED));
    all.time("dense-hold", () -> series("dense hold\n" + NESTED));
    all.time("hybrid", () -> series(GEARBOX, LogChecks::gears));
    all.growth("growth", LogChecks::series);
    all.time(
        "check-future", () -> series("require r: G[0,1] F[0,0.1] x > 5", SineSignals::jittered));
    String suite =
        VariedCase.lines(SUITE.size(), i -> "require r%d: G (%s)".formatted(i, SUITE.get(i)));
    all.time("check-suite", () -> report(suite, SineSignals::jittered));
    all.time("check-short", LogChecks::shortLogs);
    all.time("check-road", () -> report(ROAD, LogChecks::changingRoad));
    all.time("check-mean", () -> report("require r: G mean[0, 2s](x) < 20", SineSignals::jittered));
    // A requirement with a prime, over the same shape without.
    all.ratio(
        "lookahead",
        all.task(1, () -> report("require finite r: G x' >= x & F x == 1e12", LogChecks::rising)),
        all.task(1, () -> report("require finite r: G x >= y & F x == 1e12", LogChecks::rising)));
  }

  private static Callable<?> series(String text) {
    return series(text, SineSignals::regular);
  }

  /** Keeps the robustness of the requirement {@code r} at every sample. */
  private static Callable<?> series(String text, Function<SineSignals, Log> sampling) {
    Specification specification = Specification.parse(text);
    Log log = sampling.apply(new SineSignals(SineSignals.SAMPLES));
    Options options = Options.defaults().withSeries(true);
    return () -> specification.check(log, options).requirement("r").series();
  }

  /** Finds the verdicts, margins and episodes. */
  private static Callable<?> report(String text, Function<SineSignals, Log> sampling) {
    Specification specification = Specification.parse(text);
    Log log = sampling.apply(new SineSignals(SineSignals.SAMPLES));
    return () -> specification.check(log);
  }

  /** The last of the suite on 2,000 logs of 500 samples, one call each. */
  private static Callable<?> shortLogs() {
    Specification specification = Specification.parse("require r: G (" + SUITE.getLast() + ")");
    SineSignals signals = new SineSignals(SineSignals.SAMPLES);
    long[] times = signals.jittered().times();
    List<Log> logs =
        IntStream.iterate(0, from -> from < times.length, from -> from + 500)
            .mapToObj(
                from ->
                    Log.of(Arrays.copyOfRange(times, from, from + 500))
                        .with("y", Arrays.copyOfRange(signals.y, from, from + 500)))
            .toList();
    return () -> logs.stream().mapToLong(log -> specification.check(log).samples()).sum();
  }

  /** The gear follows the speed. */
  private static Log gears(SineSignals signals) {
    double[] speeds = Arrays.stream(signals.x).map(x -> 30 + 2 * x).toArray();
    long[] gears =
        Arrays.stream(speeds)
            .mapToLong(speed -> Math.clamp(1 + (long) (speed / 15), 1, 4))
            .toArray();
    return Log.of(signals.regular().times()).with("speed", speeds).with("gear", gears);
  }

  /** The surface changes every 20 s. The gap is too short on ice, so there are episodes. */
  private static Log changingRoad(SineSignals signals) {
    return signals
        .jittered()
        .with("speed", Arrays.stream(signals.x).map(x -> 20 + 0.2 * x).toArray())
        .with("lead_speed", Arrays.stream(signals.y).map(y -> 20 + 0.2 * y).toArray())
        .with("gap", Arrays.stream(signals.y).map(y -> 80 + y).toArray())
        .with(
            "surface",
            LongStream.range(0, signals.x.length).map(row -> 1 + row / 2000 % 5).toArray());
  }

  /** An x that rises, and has yet to meet its target. */
  private static Log rising(SineSignals signals) {
    Arrays.setAll(signals.x, i -> (i == 0 ? 100 : signals.x[i - 1]) + Math.abs(signals.x[i]));
    return signals.regular();
  }
}
