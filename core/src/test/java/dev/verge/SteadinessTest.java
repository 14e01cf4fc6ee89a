package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A monitor whose windows have filled allocates nothing, and so its memory cannot grow. */
class SteadinessTest {
  private static final int STEPS = 40_000;

  @Test
  void anObligationThatStaysOpenKeepsItsVerdictButNotItsHistory() {
    Monitor monitor = Specification.parse("require r: G (engaged -> G healthy)").newMonitor();
    Input engaged = monitor.input("engaged");
    monitor.input("healthy").set(true);
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 0;
    for (int step = 0; step < 1_400_000; step++) {
      if (step == 400_000) {
        allocated = thread.getCurrentThreadAllocatedBytes();
      }
      engaged.set(step < 900_000 && step % 100 < 50);
      monitor.step(step);
    }
    assertThat(thread.getCurrentThreadAllocatedBytes() - allocated).isLessThan(100_000);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.CURRENTLY_SATISFIED);
    monitor.input("healthy").set(false);
    monitor.step(2_000_000);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.VIOLATED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require r: G x > -2\non violated(r): brake(x)",
        "require r: G (x > 0.5 -> O[0, 2s] y > 0 & x > -0.9 S y < 0)",
        "require r: G (x > 0.5 -> F[0.1s, 2s] G[0, 0.2s] y > 0)\non unknown(r): stop()",
        "require r: G (x > 0.5 -> y > -2 U[0, 3s] X y > 0)",
        "require r: G (x > 0.5 -> F y > 0)",
        "require r: G (x > 0.5 -> F (y > 2 & F[0, 1s] x > 0))",
        "require r: F[1s, inf] G[0, 1s] x > 2",
        "require r: x > -2 & G (x < 2 | F[0, 1s] y > 0) & G[0, 1s] (x > 0 -> F[0, 1s] y > -2)",
        "require r: G (duration[0, 5s](x > 0) < 9 & ago(y, 1s) < 2)",
        "dynamics every 100ms { x' = x + y * dt }\nrequire r: G (x > 2 -> F[0, 1s] y > 0)\noutput o = time_to_violation(r, 0.2s)",
        "environment e { a when x > 0 { k = 1 } b when x <= 0 { k = 2 } a -> b 0.1 b -> a 0.1 }\nrequire r: G y < k"
      })
  void stepsAllocateNothing(String text) {
    Specification specification = Specification.parse(text);
    Monitor monitor = specification.newMonitor();
    List<Input> inputs =
        specification.inputs().stream().map(signal -> monitor.input(signal.name())).toList();
    Requirement requirement = monitor.requirement("r");
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 0;
    int undecided = 0;
    for (int step = 0; step < 2 * STEPS; step++) {
      if (step == STEPS) {
        allocated = thread.getCurrentThreadAllocatedBytes();
      }
      for (int i = 0; i < inputs.size(); i++) {
        inputs.get(i).set(step % 1000 == 999 ? Double.NaN : Math.sin(step * (0.05 + i * 0.02)));
      }
      monitor.step(step * 10_000_000L);
      undecided += requirement.verdict().isPermanent() ? 0 : 1;
    }
    // The JVM itself may allocate a little on this thread while it compiles.
    assertThat(thread.getCurrentThreadAllocatedBytes() - allocated).isLessThan(STEPS / 4);
    assertThat(undecided).isPositive();
  }
}
