package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Output;
import dev.verge.Specification;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/**
 * Live steps that predict a car behind an uncertain leader, at 10 Hz, on a road known only by a
 * noisy grip. The gap swings between 10 and 70 m, so that a shield limits the command about half of
 * the time.
 */
final class PredictionSteps {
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
      input command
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

  private PredictionSteps(String term) {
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

  static void register(Workloads all) {
    // The time to violation over 30 steps.
    register(all, "warning", "time_to_violation(keeps_distance, 3s)", System::nanoTime);
    // The greatest safe command, by 1,024 simulated runs of 40 steps.
    // A step this long is often interrupted on a shared machine, so it is timed by the processor.
    register(
        all,
        "shield",
        "greatest(command in -8 .. 2: risk(keeps_distance, 4s) <= 0.01)",
        ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
  }

  private static void register(Workloads all, String name, String term, LongSupplier clock) {
    Jmh.Task task = all.task(SAMPLES, () -> new PredictionSteps(term)::drive);
    all.put(name, task::nanos);
    all.put(name + "-bytes", task::bytes);
    all.put(
        name + "-p999",
        () -> StepTimes.quantile(new PredictionSteps(term)::step, clock, TIMED, 0.999));
  }

  private Monitor drive() {
    for (int i = 0; i < SAMPLES; i++) {
      step(i);
    }
    return monitor;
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
