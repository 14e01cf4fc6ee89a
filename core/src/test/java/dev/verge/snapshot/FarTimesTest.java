package dev.verge.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Monitor;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.VergeException;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Times far from zero, and far from each other. */
class FarTimesTest {
  private static final long YEAR = 31_557_600_000_000_000L;

  @Test
  void aTimeOutOfRangeIsRefusedAndChangesNothing() {
    Monitor monitor = Specification.parse("require r: G (x > 0 -> F[0, 1s] x < 0)").newMonitor();
    monitor.input("x").set(1);
    for (long time : new long[] {Long.MIN_VALUE, -183 * YEAR, 183 * YEAR, Long.MAX_VALUE}) {
      assertThatThrownBy(() -> monitor.step(time))
          .isInstanceOf(VergeException.class)
          .hasMessageContaining("182 years");
    }
    monitor.step(-182 * YEAR);
    byte[] before = monitor.snapshot();
    assertThatThrownBy(() -> monitor.step(111 * YEAR)).hasMessageContaining("292 years");
    assertThatThrownBy(() -> monitor.stepTied(111 * YEAR)).hasMessageContaining("292 years");
    assertThatThrownBy(() -> monitor.advance(111 * YEAR)).hasMessageContaining("292 years");
    assertThatThrownBy(() -> monitor.advance(Long.MAX_VALUE)).hasMessageContaining("182 years");
    assertThat(monitor.snapshot()).isEqualTo(before);
    monitor.step(Long.MIN_VALUE);
    assertThat(monitor.report().lateSamples()).isOne();
    monitor.step(110 * YEAR);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.VIOLATED);
  }

  @Test
  void alsoOnEvenSamples() {
    Monitor monitor = Specification.parse("require r: H[0, 1s] x > 0").newMonitor();
    monitor.requirement("r").onRobustness((time, robustness) -> {});
    assertThatThrownBy(
            () -> {
              for (long time = 0; time < 200 * YEAR; time += YEAR) {
                monitor.input("x").set(1);
                monitor.step(time);
              }
            })
        .hasMessageContaining("182 years");
    assertThat(monitor.time()).isEqualTo(182 * YEAR);
  }

  /** If the cost grew with the silence, this would not end. */
  @ParameterizedTest
  @FieldSource("dev.verge.snapshot.Kinds#NAMES")
  void aSilenceOfDecadesIsOneStep(String kind) {
    Specification specification = Kinds.compile(kind);
    Monitor monitor = specification.newMonitor(Kinds.OPTIONS);
    List<Consumer<Monitor>> calls = Drive.of(specification, 0, 30);
    calls.subList(0, calls.size() - 1).forEach(call -> call.accept(monitor));
    monitor.advance(Drive.START + 30 * YEAR);
    monitor.step(Drive.START + 60 * YEAR);
    assertThat(monitor.report().samples()).isEqualTo(31);
    assertThat(monitor.time()).isEqualTo(Drive.START + 60 * YEAR);
  }
}
