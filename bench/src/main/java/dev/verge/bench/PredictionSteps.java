package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Output;
import dev.verge.Specification;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Live steps that predict a car behind an uncertain leader, at 10 Hz, on a road known only by a
 * noisy grip. The gap swings between 10 and 70 m, so that a shield limits the command about half of
 * the time.
 */
@State(Scope.Thread)
public abstract class PredictionSteps {
  private static final int SAMPLES = 2000;
  private static final int TIMED = 20 * SAMPLES;
  private static final long PERIOD = 100_000_000;
  private static final double[] MU = {0.65, 0.51, 0.41, 0.31, 0.10, 0.31, 0.41, 0.51};

  private static final String MODEL =
      """
      environment road every 1s {
        dry { mu = 0.65  grip ~ normal(0.65, 0.1) }
        wet { mu = 0.51  grip ~ normal(0.51, 0.1) }
        slush { mu = 0.41  grip ~ normal(0.41, 0.1) }
        snow { mu = 0.31  grip ~ normal(0.31, 0.1) }
        ice { mu = 0.10  grip ~ normal(0.10, 0.1) }
        dry -> wet 0.02
        wet -> dry 0.05  wet -> slush 0.02
        slush -> wet 0.05  slush -> snow 0.02
        snow -> slush 0.05  snow -> ice 0.01
        ice -> snow 0.04
      }
      dynamics every 100ms {
        gap' = gap + (lead_speed - speed) * dt
        speed' = max(0, speed + max(command, -mu * 9.81) * dt)
        lead_speed' = max(0, lead_speed + normal(0, 1.5) * dt)
      }
      require keeps_distance: G gap >= 2
      output predicted =
      """;

  private final Monitor monitor;
  private final Input[] inputs;
  private final Output predicted;
  private final double[][] rows = new double[SAMPLES][];
  private long time;

  PredictionSteps(String term) {
    monitor = Specification.parse(MODEL + term).newMonitor();
    inputs =
        Arrays.stream("gap speed lead_speed command grip".split(" ", -1))
            .map(monitor::input)
            .toArray(Input[]::new);
    predicted = monitor.output("predicted");
    SplittableRandom random = new SplittableRandom(0);
    for (int i = 0; i < SAMPLES; i++) {
      double phase = 2 * Math.PI * i / 400;
      double speed = 20 + 3 * Math.sin(phase / 5);
      rows[i] =
          new double[] {
            40 + 30 * Math.sin(phase),
            speed,
            speed - 3 + 4.7 * Math.cos(phase),
            Math.cos(phase / 5),
            random.nextGaussian(MU[i * MU.length / SAMPLES], 0.1)
          };
    }
  }

  /** The time to violation over 30 steps. */
  public static class Warning extends PredictionSteps {
    public Warning() {
      super("time_to_violation(keeps_distance, 3s)");
    }
  }

  /** The greatest safe command, by 1,024 simulated runs of 40 steps. */
  public static class Shield extends PredictionSteps {
    public Shield() {
      super("greatest(command in -8 .. 2: risk(keeps_distance, 4s) <= 0.01)");
    }
  }

  static void register(Map<String, Callable<Double>> all) {
    register(all, "warning", Warning.class, Warning::new, System::nanoTime);
    // A step this long is often interrupted on a shared machine, so it is timed by the processor.
    register(
        all,
        "shield",
        Shield.class,
        Shield::new,
        ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
  }

  private static void register(
      Map<String, Callable<Double>> all,
      String name,
      Class<?> type,
      Supplier<PredictionSteps> steps,
      LongSupplier clock) {
    all.put(name, () -> Jmh.nanos(type));
    all.put(name + "-bytes", () -> Jmh.bytes(type));
    all.put(name + "-p999", () -> StepTimes.quantile(steps.get()::step, clock, TIMED, 0.999));
  }

  @Benchmark
  @OperationsPerInvocation(SAMPLES)
  public void drive() {
    for (int i = 0; i < SAMPLES; i++) {
      step(i);
    }
  }

  private void step(int i) {
    double[] row = rows[i % SAMPLES];
    for (int input = 0; input < inputs.length; input++) {
      inputs[input].set(row[input]);
    }
    time += PERIOD;
    monitor.step(time);
    if (Double.isNaN(predicted.value())) {
      throw new IllegalStateException("nothing is predicted at sample " + i);
    }
  }
}
