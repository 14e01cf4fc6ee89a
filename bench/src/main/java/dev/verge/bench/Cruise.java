package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Requirement;
import dev.verge.Specification;
import dev.verge.Verdict;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Steps of a cruise control at 100 Hz on a road of five states: set, step, read every verdict. */
@State(Scope.Thread)
public abstract class Cruise {
  private static final long PERIOD = 10_000_000;
  static final String ROAD =
      """
      environment road {
        dry when surface == 1 { mu = 0.65 }
        wet when surface == 2 { mu = 0.51 }
        slush when surface == 3 { mu = 0.41 }
        snow when surface == 4 { mu = 0.31 }
        ice when surface == 5 { mu = 0.10 }
        dry -> wet 0.02
        wet -> dry 0.05  wet -> slush 0.02
        slush -> wet 0.05  slush -> snow 0.02
        snow -> slush 0.05  snow -> ice 0.01
        ice -> snow 0.04
      }
      let stopping = speed^2 / (2 * mu * 9.81)
      """;

  private final double[] speeds = new double[Signals.SAMPLES];
  private final double[] gaps = new double[Signals.SAMPLES];
  private final long[] surfaces = new long[Signals.SAMPLES];
  private final Monitor monitor;
  private final Input exist;
  private final Input surface;
  private final Input speed;
  private final Input gap;
  private final Requirement[] requirements;
  private long time;

  /** The drive keeps its distance, so that no requirement is settled and can be skipped. */
  Cruise(String requirementsText) {
    Specification specification =
        Specification.parse("input exist: bool\ninput surface: int\n" + ROAD + requirementsText);
    monitor = specification.newMonitor();
    exist = monitor.input("exist");
    surface = monitor.input("surface");
    speed = monitor.input("speed");
    gap = monitor.input("gap");
    requirements =
        specification.requirements().stream().map(monitor::requirement).toArray(Requirement[]::new);
    Signals signals = new Signals(Signals.SAMPLES);
    Arrays.setAll(speeds, i -> 20 + signals.x[i] / 4);
    Arrays.setAll(gaps, i -> 600 + signals.y[i]);
    // Dry to ice and back, a level every 25 seconds.
    Arrays.setAll(surfaces, i -> 5 - Math.abs(i / 2500 % 8 - 4));
  }

  @Benchmark
  @OperationsPerInvocation(Signals.SAMPLES)
  public void drive() {
    for (int i = 0; i < Signals.SAMPLES; i++) {
      step(i);
    }
  }

  private void step(int i) {
    exist.set((i & 0x1C00) != 0);
    surface.set(surfaces[i]);
    speed.set(speeds[i]);
    gap.set(gaps[i]);
    time += PERIOD;
    monitor.step(time);
    for (Requirement requirement : requirements) {
      if (requirement.verdict() != Verdict.CURRENTLY_SATISFIED) {
        throw new IllegalStateException(requirement.name() + " is " + requirement.verdict());
      }
    }
  }

  /**
   * A quantile of a million steps, once warm, with a reading of the clock in each. It times every
   * step, since a sample of them would miss the worst.
   */
  double quantile(double fraction) {
    long[] nanos = new long[Signals.SAMPLES];
    for (long warm = System.nanoTime() + 2 * Signals.SECOND; System.nanoTime() < warm; ) {
      time(nanos);
    }
    time(nanos);
    Arrays.sort(nanos);
    return (double) nanos[(int) (fraction * (nanos.length - 1))];
  }

  private void time(long[] nanos) {
    long before = System.nanoTime();
    for (int i = 0; i < nanos.length; i++) {
      step(i);
      long after = System.nanoTime();
      nanos[i] = after - before;
      before = after;
    }
  }
}
