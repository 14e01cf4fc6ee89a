package dev.verge.bench;

import dev.verge.Context;
import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Specification;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * {@code examples/acc} as it stands, with its output and its rule, at 100 Hz with jitter. The road
 * is reported to change every 20 s, and the gap is too short on ice.
 */
final class CruiseExample {
  static final Path FILE = Workloads.ROOT.resolve("examples/acc/acc.verge");

  private final SineSignals signals = new SineSignals(SineSignals.SAMPLES);
  private final long[] times = signals.jittered().times();
  private final double[] speeds = Arrays.stream(signals.x).map(x -> 20 + 0.2 * x).toArray();
  private final double[] leadSpeeds = Arrays.stream(signals.y).map(y -> 20 + 0.2 * y).toArray();
  private final double[] gaps = Arrays.stream(signals.y).map(y -> 80 + y).toArray();
  final Monitor monitor;
  private final Input speed;
  private final Input leadSpeed;
  private final Input gap;
  private double sum;

  CruiseExample() {
    Context road = new Context();
    for (long report = 0; report * 2000 <= SineSignals.SAMPLES; report++) {
      road.add("route", "road_index", report * 20 * SineSignals.SECOND, "" + (1 + report % 5));
    }
    monitor = Specification.load(FILE).newMonitor(Options.defaults().withContext(road));
    speed = monitor.input("speed");
    leadSpeed = monitor.input("lead_speed");
    gap = monitor.input("gap");
    monitor.onAction("slow_down", action -> sum += action.argument(0));
  }

  static void register(Workloads all) {
    all.put("live-acc-bytes", all.time("live-acc", () -> new CruiseExample()::drive)::bytes);
  }

  private double drive() {
    monitor.reset();
    for (int i = 0; i < SineSignals.SAMPLES; i++) {
      step(i);
    }
    return sum;
  }

  void step(int i) {
    speed.set(speeds[i]);
    leadSpeed.set(leadSpeeds[i]);
    gap.set(gaps[i]);
    monitor.step(times[i]);
  }
}
