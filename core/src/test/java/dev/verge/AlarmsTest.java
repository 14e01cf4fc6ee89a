package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.reference.Stl;
import dev.verge.reference.Trace;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under every judge, {@code violated} and {@code unknown} are true when they should be. */
class AlarmsTest {
  private static final long SECOND = 1_000_000_000;

  /** In the values, {@code ?} is NaN. Each mark is a sample: violated, unknown or neither. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      G x > 0                       ¦ 1?10?01 ¦ .u.vuv.
      G (x > 1 -> X x > 0)          ¦ 2120120 ¦ ...v..v
      G (x > 1 -> X x > 0)          ¦ 212?11  ¦ ...u..
      G (x > 1 -> G x > 0)          ¦ 01201   ¦ ...v.
      G (x > 1 -> F (x > 3 & x < 2)) ¦ 0020    ¦ ..v.
      x > 0 U x > 1                 ¦ 11000   ¦ ..v..
      x > 0 U x > 1                 ¦ 1?1     ¦ .uu
      x > 0 U x > 1                 ¦ 1200    ¦ ....
      F[0, 2] x > 0                 ¦ 00000   ¦ ..v..
      F[0, 2] x > 0                 ¦ 0?1?    ¦ .u..
      G (x > 1 -> F[0, 2] x < 1)    ¦ 2112101 ¦ ..v....
      G (x > 1 -> F[0, 2] x < 1)    ¦ 2?11    ¦ ..uu
      """)
  void atTheirSamples(String formula, String values, String marks) {
    Monitor monitor =
        Specification.parse(
                "require r: " + formula + " output v = violated(r) output u = unknown(r)")
            .newMonitor();
    StringBuilder seen = new StringBuilder();
    for (int row = 0; row < values.length(); row++) {
      monitor.input("x").set(values.charAt(row) == '?' ? Double.NaN : values.charAt(row) - '0');
      monitor.step(row * SECOND);
      seen.append(
          monitor.output("v").value() == 1 ? "v" : monitor.output("u").value() == 1 ? "u" : ".");
    }
    assertThat(seen.toString()).isEqualTo(marks);
  }

  /** Time that passes in silence decides all that it can, and nothing that later samples deny. */
  @Test
  void silenceChangesNoVerdict() {
    Random random = new Random(5);
    for (int round = 0; round < 300; round++) {
      Stl formula = Stl.random(random, 3);
      Trace trace = Trace.random(random, 30);
      Specification specification = Specification.parse("require r: " + formula);
      Monitor plain = specification.newMonitor();
      Monitor waiting = specification.newMonitor();
      for (int row = 0; row < trace.size(); row++) {
        waiting.advance(trace.nanos(row) - 1);
        for (Monitor monitor : List.of(plain, waiting)) {
          for (Signal signal : specification.inputs()) {
            monitor.input(signal.name()).set(trace.signals().get(signal.name())[row]);
          }
          if (trace.isTied(row)) {
            monitor.stepTied(trace.nanos(row));
          } else {
            monitor.step(trace.nanos(row));
          }
        }
        assertThat(waiting.requirement("r").verdict())
            .as("%s", formula)
            .isEqualTo(plain.requirement("r").verdict());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'F[0, 2] x > 0', VIOLATED",
    "'x < 1 U[1, 2] x > 0', VIOLATED",
    "'G[0, 2] x < 1 & x < 2', SATISFIED"
  })
  void silenceClosesAWindow(String formula, Verdict expected) {
    Monitor monitor = Specification.parse("require r: " + formula).newMonitor();
    monitor.input("x").set(0);
    monitor.step(0);
    monitor.advance(2 * SECOND - 1);
    assertThat(monitor.requirement("r").verdict().isPermanent()).isFalse();
    monitor.advance(2 * SECOND);
    assertThat(monitor.report().requirement("r").decidedAt()).hasValue(2 * SECOND);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(expected);
  }
}
