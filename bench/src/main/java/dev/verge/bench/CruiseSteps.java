package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Requirement;
import dev.verge.Specification;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Steps of a cruise control at 100 Hz on a road of five states: set, step, read every verdict. */
@State(Scope.Thread)
public abstract class CruiseSteps {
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

  @Benchmark
  @OperationsPerInvocation(SineSignals.SAMPLES)
  public void drive() {
    for (int i = 0; i < SineSignals.SAMPLES; i++) {
      step(i);
    }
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
  double quantile(double fraction) {
    return StepTimes.quantile(this::step, System::nanoTime, SineSignals.SAMPLES, fraction);
  }
}
