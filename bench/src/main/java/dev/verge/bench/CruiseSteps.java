package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Requirement;
import dev.verge.Specification;
import java.util.Arrays;
import java.util.function.Supplier;

/** Steps of a cruise control at 100 Hz on a road of five states: set, step, read every verdict. */
abstract class CruiseSteps {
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

  static final String KEEPS_DISTANCE = "require keeps_distance: G (exist -> gap >= stopping)\n";

  final SineSignals signals = new SineSignals(SineSignals.SAMPLES);
  final Monitor monitor;
  final Requirement[] requirements;

  /** By sample. Every requirement holds with these, unless a subclass shortens them. */
  final double[] gaps = new double[SineSignals.SAMPLES];

  private final double[] speeds = new double[SineSignals.SAMPLES];
  private final Input exist;
  private final Input speed;
  private final Input gap;
  private long time;

  CruiseSteps(String text) {
    Specification specification = Specification.parse("input exist: bool\n" + text);
    monitor = specification.newMonitor();
    exist = monitor.input("exist");
    speed = monitor.input("speed");
    gap = monitor.input("gap");
    requirements =
        specification.requirements().stream().map(monitor::requirement).toArray(Requirement[]::new);
    Arrays.setAll(speeds, i -> 20 + signals.x[i] / 4);
    Arrays.setAll(gaps, i -> 600 + signals.y[i]);
  }

  static void register(Workloads all) {
    register(all, "step", () -> new ObservedCruise(KEEPS_DISTANCE));
    register(all, "twenty", () -> new ObservedCruise(ObservedCruise.requirementsText(20)));
    register(all, "risk", RiskStep::new);
  }

  /** The mean step, the bytes that it allocates, and the slowest steps. */
  private static void register(Workloads all, String name, Supplier<CruiseSteps> cruise) {
    all.put(name + "-bytes", all.time(name, () -> cruise.get()::drive)::bytes);
    all.put(name + "-p999", () -> cruise.get().quantile(0.999));
    all.put(name + "-worst", () -> cruise.get().quantile(1));
  }

  /** The road with these states, and the distance to stop on it. */
  static String road(String states) {
    return ROAD.replace("%s", states);
  }

  /** The road's level at a sample: from dry to ice and back, a level every 25 seconds. */
  static int level(int i) {
    return 5 - Math.abs(i / 2500 % 8 - 4);
  }

  /** Sets the input that tells of the road. */
  abstract void sense(int i);

  /** Reads the results of a step, and throws if they are not as they should be. */
  abstract void read();

  private Monitor drive() {
    for (int i = 0; i < SineSignals.SAMPLES; i++) {
      step(i);
    }
    return monitor;
  }

  private void step(int i) {
    exist.set((i & 0x1C00) != 0);
    sense(i);
    speed.set(speeds[i]);
    gap.set(gaps[i]);
    time += PERIOD;
    monitor.step(time);
    read();
  }

  /** A quantile of a million steps. */
  private double quantile(double fraction) {
    return StepTimes.quantile(this::step, System::nanoTime, SineSignals.SAMPLES, fraction);
  }
}
