package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Report.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The live API: inputs, the clock, rules and context. */
class MonitorTest {
  private static final long SECOND = 1_000_000_000L;

  private static Monitor monitor(String text) {
    return Specification.parse(text).newMonitor();
  }

  private static void step(Monitor monitor, double seconds, String input, double value) {
    monitor.input(input).set(value);
    monitor.step(Math.round(seconds * SECOND));
  }

  private static List<String> actions(Monitor monitor, String name) {
    List<String> raised = new ArrayList<>();
    monitor.onAction(
        name,
        action ->
            raised.add(
                action.time() + " " + action.arguments().stream().map(Output::exact).toList()));
    return raised;
  }

  @Test
  void theMarginFollowsTheLastSampleAndTheRobustnessTheWorst() {
    Monitor monitor = monitor("require r: G gap >= 10");
    List<Double> margins = new ArrayList<>();
    for (double gap : new double[] {14, 12, 30, Double.NaN, 7, 11}) {
      step(monitor, margins.size(), "gap", gap);
      margins.add(monitor.requirement("r").margin());
      if (margins.size() == 3) {
        assertThat(monitor.report().requirement("r").robustness()).isEqualTo(2);
      }
    }
    assertThat(margins).containsExactly(4.0, 2.0, 20.0, Double.NaN, -3.0, 1.0);
  }

  @Test
  void aDeadlinePassesInSilence() {
    Monitor monitor = monitor("require r: G (ask -> F[0, 2s] reply)\non violated(r): alarm()");
    List<String> alarms = actions(monitor, "alarm");
    monitor.input("reply").set(false);
    step(monitor, 1, "ask", 1);
    monitor.advance(3 * SECOND - 1);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.CURRENTLY_VIOLATED);
    assertThat(alarms).isEmpty();
    monitor.advance(3 * SECOND);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(alarms).containsExactly("3000000000 []");
  }

  @Test
  void anInputExpiresInSilenceAndTriggersTheFallback() {
    Monitor monitor =
        monitor("input gap expires 1s\nrequire r: G gap > 3\non unknown(r): pull_over(age(gap))");
    List<String> raised = actions(monitor, "pull_over");
    step(monitor, 0, "gap", 9);
    monitor.advance(SECOND);
    assertThat(raised).isEmpty();
    monitor.advance(60 * SECOND);
    assertThat(raised).containsExactly("1000000001 [1.000000001]");
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(monitor.report().samples()).isEqualTo(1);
  }

  @Test
  void aLateSampleIsJudgedAndIsNoCleanPass() {
    Monitor monitor = monitor("require r: G x > 0");
    step(monitor, 5, "x", 1);
    step(monitor, 4, "x", 1);
    assertThat(monitor.time()).isEqualTo(5 * SECOND + 1);
    assertThat(monitor.report().lateSamples()).isEqualTo(1);
    assertThat(monitor.report().outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    step(monitor, 3, "x", -1);
    assertThat(monitor.report().outcome()).isEqualTo(Outcome.VIOLATED);
  }

  @Test
  void aSilenceOfOverTenIntervalsIsADropout() {
    for (int silence : new int[] {10, 11}) {
      Monitor monitor = monitor("require r: G x > 0");
      IntStream.range(0, 20).forEach(second -> step(monitor, second, "x", 1));
      monitor.advance((19 + silence) * SECOND);
      Report.Feed feed = monitor.report().inputs().getFirst();
      assertThat(feed.values()).isEqualTo(20);
      assertThat(feed.longestSilence()).isEqualTo(silence * SECOND);
      assertThat(feed.droppedOutAt())
          .isEqualTo(silence > 10 ? OptionalLong.of(19 * SECOND) : OptionalLong.empty());
    }
  }

  @Test
  void aLongEvenStreamKeepsItsClockAndCounts() {
    Monitor monitor = monitor("require r: H[0, 3] x > 0");
    List<Double> values = new ArrayList<>();
    monitor.requirement("r").onRobustness((time, robustness) -> values.add(robustness));
    IntStream.range(0, 500).forEach(second -> step(monitor, second, "x", second));
    assertThat(monitor.time()).isEqualTo(499 * SECOND);
    monitor.step(500 * SECOND);
    step(monitor, 500, "x", 1);
    assertThat(values.subList(498, 502)).containsExactly(495.0, 496.0, 497.0, 1.0);
    Report report = monitor.report();
    assertThat(List.of(report.samples(), report.lateSamples(), report.inputs().getFirst().values()))
        .containsExactly(502L, 1L, 501L);
  }

  @Test
  void amongManyQuietRequirementsEachStillSeesItsFailure() {
    Monitor monitor =
        monitor(
            IntStream.range(0, 8)
                .mapToObj(i -> "require r" + i + ": G x > " + i / 2 + "\n")
                .collect(Collectors.joining()));
    double[] xs = {9, 10, 11, 2.5, 9, 10, 11, 0.5};
    for (int second = 0; second < xs.length; second++) {
      step(monitor, second, "x", xs[second]);
    }
    assertThat(
            monitor.report().requirements().values().stream()
                .map(result -> result.decidedAt().orElse(0) / SECOND))
        .containsExactly(0L, 0L, 7L, 7L, 7L, 7L, 3L, 3L);
  }

  @Test
  void anEventIsNotHeld() {
    Monitor monitor = monitor("input bump: event\noutput now = bump");
    step(monitor, 0, "bump", 1);
    assertThat(monitor.output("now").exact()).isEqualTo(true);
    monitor.step(SECOND);
    assertThat(monitor.output("now").exact()).isEqualTo(false);
  }

  @Test
  void everyOneOfManyInputsIsTracked() {
    String text =
        IntStream.range(0, 200)
            .mapToObj(i -> "s" + i + " > 0")
            .collect(Collectors.joining(" & ", "input s150 expires 1s\nrequire r: G (", ")"));
    Monitor monitor = monitor(text);
    for (int second = 0; second < 5; second++) {
      assertThat(monitor.requirement("r").verdict())
          .isEqualTo(second == 0 ? Verdict.UNKNOWN : Verdict.CURRENTLY_SATISFIED);
      for (int i = 0; i < 200; i++) {
        if (i != 150 || second < 3) {
          monitor.input("s" + i).set(1.0 + i);
        }
      }
      monitor.step(second * SECOND);
    }
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void contextFollowsTheLocationAndReportsThatArriveLater() {
    Context context = new Context().add("A", "limit", 0, "30").add("B", "limit", 2 * SECOND, "10");
    Monitor monitor =
        Specification.parse("input limit from context \"limit\" at segment\noutput now = limit")
            .newMonitor(Options.defaults().withContext(context));
    List<Object> limits = new ArrayList<>();
    for (String segment : List.of("A", "B", "B", "A", "A")) {
      if (limits.size() == 4) {
        context.add("A", "limit", 4 * SECOND, "50");
      }
      monitor.input("segment").set(segment);
      monitor.step(limits.size() * SECOND);
      limits.add(monitor.output("now").exact());
    }
    assertThat(limits).containsExactly(30.0, null, 10.0, 30.0, 50.0);
  }

  @Test
  void aStateThatIsNotKnownMattersOnlyWhereTheStatesDisagree() {
    Monitor monitor =
        monitor(
            """
        environment road { dry when s == 1 { limit = 30 }  wet when s == 2 { limit = 20 }  dry -> wet 0.5 }
        require r: G v < limit
        output top = limit
        """);
    monitor.input("s").set(1);
    step(monitor, 0, "v", 25);
    assertThat(monitor.output("top").value()).isEqualTo(30);
    monitor.input("s").set(Double.NaN);
    step(monitor, 1, "v", 15);
    assertThat(monitor.output("top").value()).isNaN();
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.CURRENTLY_SATISFIED);
    step(monitor, 2, "v", 25);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.UNKNOWN);
    step(monitor, 3, "v", 35);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.VIOLATED);
  }

  @Test
  void wrongNamesAndValuesAreRefused() {
    Monitor monitor = monitor("input gear: int\nrequire r: G speed < gear");
    assertThatThrownBy(() -> monitor.input("sped"))
        .isInstanceOf(VergeException.class)
        .hasMessageContaining("'speed'");
    assertThatThrownBy(() -> monitor.input("gear").set(1.5))
        .hasMessage("the int input 'gear' cannot be 1.5");
    assertThatThrownBy(() -> monitor.input("speed").set("fast")).hasMessageContaining("\"fast\"");
    assertThatThrownBy(() -> monitor.requirement("r").onRobustness((time, value) -> {}))
        .hasMessageContaining("without bound");
  }
}
