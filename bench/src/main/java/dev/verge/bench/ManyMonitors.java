package dev.verge.bench;

import dev.verge.Context;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.Specification;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** What each of 100,000 monitors of one specification costs, six seconds into a drive at 10 Hz. */
final class ManyMonitors {
  private static final int MONITORS = 100_000;
  private static final int SAMPLES = 60;
  private static final int ROUNDS = 4;
  private static final long START = 1_700_000_000 * SineSignals.SECOND;
  private static final String WINDOWS =
      """
      require ahead: G (x > 5 -> F[0, 2s] y > 0)
      require behind: G (y > 5 -> O[0, 2s] x > 0)
      """;

  private final Specification specification;
  private final Options options =
      Options.defaults().withContext(new Context().add("here", "road_index", 0, "1"));
  private final Monitor[] monitors = new Monitor[MONITORS];

  private ManyMonitors(Specification specification) {
    this.specification = specification;
  }

  static void register(Workloads all) {

    register(all, "crowd-cruise", () -> new ManyMonitors(Specification.load(CruiseExample.FILE)));
    register(all, "crowd-windows", () -> new ManyMonitors(Specification.parse(WINDOWS)));
  }

  private static void register(Workloads all, String name, Supplier<ManyMonitors> crowd) {
    all.put(name + "-new", () -> nanos(crowd.get()::create));
    all.put(name + "-bytes", () -> crowd.get().bytes());
    all.put(name + "-saved", () -> (double) crowd.get().drive().monitors[0].snapshot().length);
    all.put(name + "-save", () -> crowd.get().drive().save());
    all.put(name + "-restore", () -> crowd.get().drive().restore());
  }

  private void create(int index) {
    monitors[index] = specification.newMonitor(options);
  }

  private ManyMonitors drive() {
    SineSignals signals = new SineSignals(MONITORS + SAMPLES);
    for (int index = 0; index < MONITORS; index++) {
      create(index);
      for (int sample = 0; sample < SAMPLES; sample++) {
        for (Signal signal : specification.inputs()) {
          if (signal.source() instanceof Signal.Column) {
            monitors[index].input(signal.name()).set(signals.x[index + sample]);
          }
        }
        monitors[index].step(START + sample * SineSignals.SECOND / 10);
      }
    }
    return this;
  }

  private double bytes() {
    long before = heap();
    try {
      drive();
      return (double) (heap() - before) / MONITORS;
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private static long heap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private double save() {
    byte[][] snapshots = new byte[MONITORS][];
    return nanos(index -> snapshots[index] = monitors[index].snapshot());
  }

  private double restore() {
    byte[][] snapshots = Arrays.stream(monitors).map(Monitor::snapshot).toArray(byte[][]::new);
    return nanos(index -> monitors[index].restore(snapshots[index]));
  }

  /** This thread's time for each monitor, which leaves out the collector's, in the best round. */
  private static double nanos(IntConsumer work) {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      for (int index = 0; index < MONITORS; index++) {
        work.accept(index);
      }
      best = Math.min(best, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before);
    }
    return (double) best / MONITORS;
  }
}
