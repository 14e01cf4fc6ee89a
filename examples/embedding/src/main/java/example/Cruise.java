package example;

import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Requirement;
import dev.verge.Result;
import dev.verge.Specification;

/** Judges a car that closes in on another: first live, and then from its recording. */
public final class Cruise {
  private static final Specification RULES =
      Specification.parse(
          """
          require keeps_distance: G gap >= 2 + 1.5 * speed
          on violated(keeps_distance): slow_down((gap - 2) / 1.5)
          """);

  private Cruise() {}

  public static void main(String[] arguments) {
    long[] nanos = {0, 10_000_000, 20_000_000};
    double[] speeds = {20, 20, 20};
    double[] gaps = {38, 32, 26};

    Monitor monitor = RULES.newMonitor();
    Input speed = monitor.input("speed");
    Input gap = monitor.input("gap");
    Requirement live = monitor.requirement("keeps_distance");
    monitor.onAction(
        "slow_down", action -> System.out.println("slow to " + action.argument(0) + " m/s"));
    for (int tick = 0; tick < nanos.length; tick++) {
      speed.set(speeds[tick]);
      gap.set(gaps[tick]);
      monitor.step(nanos[tick]);
    }

    Log log = Log.of(nanos).with("speed", speeds).with("gap", gaps);
    Result recorded = RULES.check(log).requirement("keeps_distance");
    System.out.printf(
        "live: %s, recorded: %s at %d ms%n",
        live.verdict(), recorded.verdict(), recorded.decidedAt().orElseThrow() / 1_000_000);
  }
}
