package dev.verge.engine.dense;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Requirement;
import dev.verge.Result;
import dev.verge.Result.Episode;
import dev.verge.Result.Pending;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.VergeException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DenseTimeTest {
  private static final long SECOND = 1_000_000_000;

  private static Log at(double... seconds) {
    return Log.of(Arrays.stream(seconds).mapToLong(time -> Math.round(time * SECOND)).toArray());
  }

  private static double[] of(double... values) {
    return values;
  }

  private static Result check(String statements, String formula, Log log) {
    return Specification.parse(statements + "\nrequire r: " + formula).check(log).requirement("r");
  }

  @ParameterizedTest
  @CsvSource({
    "F x == 0, SATISFIED, 0",
    "G x != 0, VIOLATED, 0",
    "x < 0 U x >= 0, SATISFIED, 0",
    "x < 0 U x > 0, VIOLATED, 0",
    "x <= 0 U x > 0, VIOLATED, 0",
    "x <= 0 W x > 0, VIOLATED, 0",
    "x < 0 W x >= 0, SATISFIED, 0",
    "G (x < 0 | x >= 0), CURRENTLY_SATISFIED, 0",
    "G (x < 0 | x > 0), VIOLATED, 0",
    "'G (x == 0 -> F[1, 1] x == 3)', CURRENTLY_SATISFIED, 0",
    "F (x > 0 & x < 1), SATISFIED, 0.5"
  })
  void theInstantOfACrossingCounts(String formula, Verdict verdict, double robustness) {
    Result result = check("dense linear", formula, at(0, 2).with("x", of(-1, 5)));
    assertThat(result.verdict()).isEqualTo(verdict);
    assertThat(result.robustness()).isCloseTo(robustness, within(1e-14));
  }

  @Test
  void samplesThatAreAlikeDoNotHideWhatHappensBetweenThem() {
    Result result =
        check("dense hold\ninput e: event", "G[0, 9] e", at(0, 1, 2).with("e", of(1, 1, 1)));
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(result.decidedAt()).hasValue(SECOND);
  }

  @Test
  void ageIsRefusedWhereItsGrowthWouldBeMissed() {
    assertThatThrownBy(() -> Specification.parse("dense hold\nrequire r: G age(x) < 2"))
        .hasMessageContaining(":2:")
        .hasMessageContaining("'age'");
    assertThat(Specification.parse("dense hold\non age(x) > 2: stop()").actions())
        .containsExactly("stop");
  }

  @Test
  void valuesStayExactOnAClockThatCountsFrom1970() {
    long start = 1_800_000_000 * SECOND;
    Log log = Log.of(new long[] {start, start + 1000}).with("x", of(0, 3)).with("y", of(6, 0));
    assertThat(check("dense linear", "F (x > 0 & y > 0)", log).robustness())
        .isCloseTo(2, within(1e-14));
  }

  @Test
  void anEpisodeRunsFromCrossingToCrossing() {
    Log log = at(0, 4, 8).with("x", of(1, -3, 1)).with("armed", of(1, 1, 1));
    assertThat(check("dense linear", "G (armed -> x >= 0)", log).episodes())
        .containsExactly(
            new Episode(
                SECOND,
                7 * SECOND,
                -3,
                -3,
                OptionalDouble.of(-3),
                4 * SECOND,
                Map.of("x", -3.0, "armed", true),
                null,
                null,
                null,
                Map.of()));
  }

  @Test
  void aPremiseThatHoldsOnlyBetweenSamplesIsNotVacuous() {
    Log log = at(0, 1).with("x", of(0, 10));
    assertThat(check("dense linear", "G (4 < x < 5 -> x > 0)", log).vacuous()).isFalse();
    assertThat(check("dense hold", "G (4 < x < 5 -> x > 0)", log).vacuous()).isTrue();
  }

  @Test
  void heldValuesWithoutWindowsAreDecidedAsEarlyAsOnSamples() {
    assertThat(check("dense hold", "F (x > 5 & x < 3)", at(0).with("x", of(1))).verdict())
        .isEqualTo(Verdict.VIOLATED);
  }

  @Test
  void anEventLastsAnInstant() {
    Log log = at(0, 5).with("ping", of(1, 0));
    assertThat(check("dense hold input ping: event", "G[1, 2] !ping", log).verdict())
        .isEqualTo(Verdict.SATISFIED);
    assertThat(check("dense hold input ping: bool", "G[1, 2] !ping", log).verdict())
        .isEqualTo(Verdict.VIOLATED);
    Episode silence =
        check("dense hold input ping: event", "G O[0, 2] ping", log).episodes().getFirst();
    assertThat(List.of(silence.start(), silence.end())).containsExactly(2 * SECOND, 5 * SECOND);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dense hold", "dense linear"})
  void aValueThatExpiresBetweenSamplesIsNotKnown(String time) {
    String statements = time + " input x expires 2s";
    Result late = check(statements, "G x > 0", at(0, 2.001).with("x", of(1, 1)));
    assertThat(late.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(late.robustness()).isNaN();
    assertThat(check(statements, "G x > 0", at(0, 2).with("x", of(1, 1))).verdict())
        .isEqualTo(Verdict.CURRENTLY_SATISFIED);
  }

  @Test
  void aHeldValueIsKnownUntilItExpires() {
    Log log = at(0, 9).with("x", of(1, 1));
    assertThat(check("dense hold input x expires 2s", "G[0, 2] x > 0", log).robustness())
        .isEqualTo(1);
  }

  @Test
  void aLineToAnInfinityIsInfinite() {
    double inf = Double.POSITIVE_INFINITY;
    assertThat(check("dense linear", "G[1, 1] x > 0", at(0, 2).with("x", of(-1, inf))).robustness())
        .isEqualTo(inf);
    for (double first : of(-inf, NaN)) {
      assertThat(
              check("dense linear", "G[1, 1] x > 0", at(0, 2).with("x", of(first, inf))).verdict())
          .isEqualTo(Verdict.UNKNOWN);
    }
  }

  @Test
  void aSampleThatSharesItsTimeIsStillSeen() {
    Log log = at(0, 1, 1, 1, 2).with("x", of(1, 1, -4, 1, 1));
    assertThat(check("dense hold", "G x > 0", log).robustness()).isEqualTo(-4);
  }

  @Test
  void aStretchOfOpenObligationsIsOne() {
    Log log = at(0, 1, 2, 3).with("asked", of(0, 1, 1, 1)).with("done", of(0, 0, 0, 0));
    assertThat(check("dense hold", "G (asked -> F[0, 5] done)", log).pending())
        .containsExactly(new Pending(SECOND, OptionalLong.of(6 * SECOND)));
  }

  @Test
  void silenceExtendsWhatIsHeldButNotWhatIsInterpolated() {
    Monitor monitor =
        Specification.parse("dense linear require held: F[0, 1] done require line: F[0, 1] x > 0")
            .newMonitor();
    monitor.input("done").set(false);
    monitor.input("x").set(-1);
    monitor.step(0);
    monitor.advance(SECOND);
    assertThat(monitor.requirement("held").verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(monitor.requirement("line").verdict()).isEqualTo(Verdict.CURRENTLY_VIOLATED);
    monitor.input("x").set(9);
    monitor.step(2 * SECOND);
    assertThat(monitor.requirement("line").verdict()).isEqualTo(Verdict.SATISFIED);
  }

  @Test
  void rulesSeeWhatHappenedBetweenSamples() {
    Monitor monitor =
        Specification.parse(
                """
                dense linear
                input beat: event
                require r: G x != 0
                on violated(r): crossed()
                on unknown(r): lost()
                on O[0, 1] x == 0: lately()
                on !O[0, 5] beat: silent()
                """)
            .newMonitor();
    List<String> raised = new ArrayList<>();
    for (String action : List.of("crossed", "lost", "lately", "silent")) {
      monitor.onAction(action, unused -> raised.add(action + " " + monitor.time() / SECOND));
    }
    monitor.input("beat").set(true);
    double[] values = {-1, 1, 2, NaN};
    for (int second = 0; second < values.length; second++) {
      monitor.input("x").set(values[second]);
      monitor.step(second * SECOND);
    }
    monitor.advance(6 * SECOND);
    assertThat(raised).containsExactly("crossed 1", "lately 1", "lost 3", "silent 6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"X x > 0", "WX x > 0", "Y x > 0", "G x' > x"})
  void operatorsOnSamplesAreRefused(String formula) {
    assertThatThrownBy(() -> Specification.parse("dense hold\nrequire r: " + formula))
        .isInstanceOf(VergeException.class)
        .hasMessageContaining("dense");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dense hold", "dense linear"})
  void aLongRunAllocatesNothing(String time) {
    Monitor monitor =
        Specification.parse(
                time
                    + """

                    require a: G (x > 0.5 -> x > -0.9 U[1, 30] H[2, 4] x < 0)
                    require b: G (x < 0 S[1, 9] x > 0.9 | O x > 2)
                    require c: F[0, 20] (x > 0 R[2, 7] x < 0.9)
                    require d: G[5, inf] F[0, 100] x > 0
                    """)
            .newMonitor();
    Input x = monitor.input("x");
    Requirement[] all =
        Stream.of("a", "b", "c", "d").map(monitor::requirement).toArray(Requirement[]::new);
    all[2].onRobustness((at, robustness) -> {});
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = 0;
    for (int step = 0; step < 60_000; step++) {
      before = step == 20_000 ? threads.getCurrentThreadAllocatedBytes() : before;
      x.set(Math.sin(step % 500 * 0.4));
      monitor.step(step * SECOND);
      for (Requirement requirement : all) {
        requirement.verdict();
      }
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(4000);
  }
}
