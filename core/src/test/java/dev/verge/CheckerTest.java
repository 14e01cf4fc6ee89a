package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Report.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Checking recorded logs: sparse columns, long logs and bad ones. */
class CheckerTest {
  private static final long SECOND = 1_000_000_000L;

  private static long[] seconds(int size) {
    return LongStream.range(0, size).map(i -> i * SECOND).toArray();
  }

  @Test
  void aRequirementStartsWhenItsOwnInputsHaveValues() {
    Log log =
        Log.of(seconds(4))
            .with("v", new double[] {12, 1, 1, 1})
            .with(
                "gap",
                new Log.Reals(
                    new double[] {0, 0, 5, 0}, new boolean[] {false, false, true, false}));
    Report report =
        Specification.parse("require a: G v < 10\nrequire b: G (H v < 10 & gap > 3)")
            .check(log, Options.defaults().withSeries(true));
    assertThat(report.requirement("a").verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(report.requirement("b").series()).containsExactly(Double.NaN, Double.NaN, 2, 2);
  }

  @Test
  void anEpisodeShowsItsWorstSampleEvenManyChunksBack() {
    int size = 20_000;
    double[] speed = new double[size];
    Arrays.setAll(speed, i -> i == 3000 ? 99 : i >= 2000 && i < 15_000 ? 40 : 0);
    String[] gear =
        IntStream.range(0, size).mapToObj(i -> i == 3000 ? "R" : "D").toArray(String[]::new);
    Log log = Log.of(seconds(size)).with("speed", speed).with("gear", gear);
    Result result =
        Specification.parse("require r: G (gear != \"N\" -> speed < 30 & G[0, 4000] speed < 100)")
            .check(log)
            .requirement("r");
    assertThat(result.episodes())
        .singleElement()
        .satisfies(
            episode -> {
              assertThat(List.of(episode.start(), episode.worstAt(), episode.end()))
                  .containsExactly(2000 * SECOND, 3000 * SECOND, 14_999 * SECOND);
              assertThat(episode.values()).isEqualTo(Map.of("speed", 99.0, "gear", "R"));
            });
  }

  @Test
  void aGapInALongLogIsADropout() {
    long[] times = seconds(5000);
    Arrays.setAll(times, i -> i < 4000 ? times[i] : times[i] + 10 * SECOND);
    Report report =
        Specification.parse("require r: G x < 1")
            .check(Log.of(times).with("x", new double[times.length]));
    assertThat(report.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    assertThat(report.inputs().getFirst().values()).isEqualTo(5000);
    assertThat(report.inputs().getFirst().droppedOutAt()).hasValue(3999 * SECOND);
  }

  @Test
  void aWindowThatFallsBetweenSamplesIsNoPass() {
    Log log = Log.of(seconds(5)).with("v", new double[5]);
    Report report =
        Specification.parse(
                "require a: G G[1ms, 100ms] v > 3\nrequire b: G[1.2, 1.8] v > 3\nrequire c: G[7, 8] v > 3")
            .check(log);
    assertThat(report.requirement("a").emptyWindows()).containsExactly("G[0.001s, 0.1s]");
    assertThat(report.requirement("b").emptyWindows()).containsExactly("G[1.2s, 1.8s]");
    assertThat(report.requirement("c").emptyWindows()).isEmpty();
    assertThat(report.requirement("c").open()).isTrue();
  }

  @Test
  void badLogsAreRefused() {
    Specification specification = Specification.parse("require r: G x > 0");
    assertThatThrownBy(() -> specification.check(Log.of(new long[0]).with("x", new double[0])))
        .hasMessage("the log has no samples");
    assertThatThrownBy(() -> specification.check(Log.of(seconds(2)).with("y", new double[2])))
        .hasMessageContaining("no column for the input 'x'");
    assertThatThrownBy(
            () ->
                specification.check(
                    Log.of(new long[] {0, 2 * SECOND, SECOND}).with("x", new double[3])))
        .hasMessage("time goes back at sample 3, to 1");
    long[] ages = {-9_000_000_000L * SECOND, 1_000_000_000L * SECOND};
    assertThatThrownBy(() -> specification.check(Log.of(ages).with("x", new double[] {1, -1})))
        .hasMessageContaining("292 years");
    assertThatThrownBy(() -> Log.of(seconds(2)).with("x", new double[3]))
        .isInstanceOf(VergeException.class);
  }
}
