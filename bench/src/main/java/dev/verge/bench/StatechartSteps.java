package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Requirement;
import dev.verge.Specification;
import dev.verge.Verdict;

/**
 * A machine that goes round a ring, in groups of ten nested states. Every state has guards with
 * constants of its own, an assignment and a deadline, and every sample fires a transition.
 */
final class StatechartSteps {
  private static final int STEPS = 100_000;
  private static final long PERIOD = 10_000_000;

  private final double[] values = new SineSignals(STEPS).x;
  private final Monitor monitor;
  private final Input x;
  private final Requirement ring;
  private long time;

  private StatechartSteps(int states) {
    StringBuilder text = new StringBuilder("machine ring {\nvar last: real = 0\ninitial g0\n");
    for (int state = 0; state < states; state++) {
      if (state % 10 == 0) {
        text.append("state g%d { initial s%d\n".formatted(state / 10, state));
      }
      text.append("state s%d\n".formatted(state)).append(state % 10 == 9 ? "}\n" : "");
    }
    for (int state = 0; state < states; state++) {
      text.append(
          """
          s%1$d -> failed when x > %3$d
          s%1$d -> s%2$d when x > -%3$d { last = x + %3$d }
          s%1$d -> failed after 1s
          """
              .formatted(state, (state + 1) % states, 100 + state));
    }
    monitor = Specification.parse(text + "error failed\n}").newMonitor();
    x = monitor.input("x");
    ring = monitor.requirement("ring");
  }

  static void register(Workloads all) {
    all.put("machine-20", all.task(STEPS, () -> new StatechartSteps(20)::watch)::nanos);
    Jmh.Task large = all.task(STEPS, () -> new StatechartSteps(2000)::watch);
    all.put("machine-2000", large::nanos);
    all.put("machine-bytes", large::bytes);
  }

  private Verdict watch() {
    for (double value : values) {
      x.set(value);
      monitor.step(time += PERIOD);
    }
    if (ring.verdict() != Verdict.CURRENTLY_SATISFIED) {
      throw new IllegalStateException("the machine left its ring");
    }
    return ring.verdict();
  }
}
