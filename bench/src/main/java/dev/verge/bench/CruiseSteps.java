package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Output;
import dev.verge.Requirement;
import dev.verge.Specification;
import dev.verge.Verdict;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Steps of a cruise control at 100 Hz on a road of five states: set, step, read every verdict. */
final class CruiseSteps {
  private static final long PERIOD = 10_000_000;
  private static final String ROAD =
      """
      environment road {
        %s
        dry -> wet 0.02
        wet -> dry 0.05  wet -> slush 0.02
        slush -> wet 0.05  slush -> snow 0.02
        snow -> slush 0.05  snow -> ice 0.01
        ice -> snow 0.04
      }
      let stopping = speed^2 / (2 * mu * 9.81)
      """;

  /** The road index is an input. */
  static final String OBSERVED =
      ROAD.formatted(
          """
          dry when surface == 1 { mu = 0.65 }
          wet when surface == 2 { mu = 0.51 }
          slush when surface == 3 { mu = 0.41 }
          snow when surface == 4 { mu = 0.31 }
          ice when surface == 5 { mu = 0.10 }
          """);

  /** The road is known only by a noisy grip. */
  private static final String HIDDEN =
      ROAD.formatted(
          """
          dry { mu = 0.65  grip ~ normal(0.65, 0.1) }
          wet { mu = 0.51  grip ~ normal(0.51, 0.1) }
          slush { mu = 0.41  grip ~ normal(0.41, 0.1) }
          snow { mu = 0.31  grip ~ normal(0.31, 0.1) }
          ice { mu = 0.10  grip ~ normal(0.10, 0.1) }
          """);

  private static final double[] MU = {0.65, 0.51, 0.41, 0.31, 0.10};
  private static final String KEEPS_DISTANCE =
      "require keeps_distance: G (exist -> gap >= stopping)\n";
  private static final String RISK = "output danger = risk(keeps_distance, 30)";

  private final Monitor monitor;
  private final Requirement[] requirements;

  /** The risk over 30 steps; null unless the road is hidden. */
  private final @Nullable Output danger;

  private final long[] surfaces = new long[SineSignals.SAMPLES];
  private final double[] grips = new double[SineSignals.SAMPLES];
  private final double[] gaps = new double[SineSignals.SAMPLES];
  private final double[] speeds = new double[SineSignals.SAMPLES];
  private final Input exist;
  private final Input road;
  private final Input speed;
  private final Input gap;
  private long time;

  private CruiseSteps(boolean hidden, String text) {
    String model = hidden ? HIDDEN : OBSERVED + "input surface: int\n";
    Specification specification = Specification.parse("input exist: bool\n" + model + text);
    monitor = specification.newMonitor();
    exist = monitor.input("exist");
    road = monitor.input(hidden ? "grip" : "surface");
    speed = monitor.input("speed");
    gap = monitor.input("gap");
    requirements =
        specification.requirements().stream().map(monitor::requirement).toArray(Requirement[]::new);
    danger = hidden ? monitor.output("danger") : null;
    SineSignals signals = new SineSignals(SineSignals.SAMPLES);
    SplittableRandom random = new SplittableRandom(0);
    // From dry to ice and back, a level every 25 seconds.
    Arrays.setAll(surfaces, i -> 5 - Math.abs(i / 2500 % 8 - 4));
    Arrays.setAll(grips, i -> random.nextGaussian(MU[(int) surfaces[i] - 1], 0.1));
    Arrays.setAll(speeds, i -> 20 + signals.x[i] / 4);
    // On an observed road every requirement holds, so none can be skipped. On a hidden one the gap
    // is always enough for a dry road, and keeps crossing what the worse ones need.
    Arrays.setAll(gaps, i -> hidden ? 170 + 7 * signals.y[i] : 600 + signals.y[i]);
  }

  static void register(Workloads all) {
    register(all, "step", () -> new CruiseSteps(false, KEEPS_DISTANCE));
    register(all, "twenty", () -> new CruiseSteps(false, requirements(20)));
    register(all, "risk", () -> new CruiseSteps(true, KEEPS_DISTANCE + RISK));
  }

  /** The mean step, the bytes that it allocates, and the slowest steps. */
  private static void register(Workloads all, String name, Supplier<CruiseSteps> cruise) {
    all.put(name + "-bytes", all.time(name, () -> cruise.get()::drive)::bytes);
    all.put(name + "-p999", () -> cruise.get().quantile(0.999));
    all.put(name + "-worst", () -> cruise.get().quantile(1));
  }

  /** Requirements like {@link #KEEPS_DISTANCE}, each with its own reaction time and clearance. */
  static String requirements(int count) {
    return VariedCase.lines(
        count,
        i ->
            "require r%1$d: G (exist -> gap >= stopping + %1$d * (speed / 10 + 1))"
                .formatted(i + 1));
  }

  private Monitor drive() {
    for (int i = 0; i < SineSignals.SAMPLES; i++) {
      step(i);
    }
    return monitor;
  }

  private void step(int i) {
    exist.set((i & 0x1C00) != 0);
    if (danger == null) {
      road.set(surfaces[i]);
    } else {
      road.set(grips[i]);
    }
    speed.set(speeds[i]);
    gap.set(gaps[i]);
    time += PERIOD;
    monitor.step(time);
    for (Requirement requirement : requirements) {
      Verdict verdict = requirement.verdict();
      if (danger == null
          ? verdict != Verdict.CURRENTLY_SATISFIED
          : verdict == Verdict.VIOLATED || Double.isNaN(danger.value())) {
        throw new IllegalStateException(requirement.name() + " is " + verdict + " at sample " + i);
      }
    }
  }

  /** A quantile of a million steps. */
  private double quantile(double fraction) {
    return StepTimes.quantile(this::step, System::nanoTime, SineSignals.SAMPLES, fraction);
  }
}
