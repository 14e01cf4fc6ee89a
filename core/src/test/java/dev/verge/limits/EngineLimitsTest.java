package dev.verge.limits;

import static dev.verge.limits.Runs.SECOND;
import static dev.verge.limits.Runs.output;
import static dev.verge.limits.Runs.repeat;
import static dev.verge.limits.Runs.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Estimate;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Result;
import dev.verge.Sampling;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.VergeException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits that the manual states for the engines, just under and just over. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EngineLimitsTest {
  private static final long YEAR = 8766 * 3600 * SECOND;
  private static final double NAN = Double.NaN;

  @ParameterizedTest
  @CsvSource({"'', 292", "dense hold, 73", "dense linear, 73"})
  void theLengthOfARun(String time, int years) {
    Specification specification =
        Specification.parse(time + " require r: G (x > 0 -> F[0, 1h] x > 2)");
    long start = -140 * YEAR;
    IntFunction<Log> log =
        length -> Log.of(new long[] {start, start + length * YEAR}).with("x", new double[] {1, 1});
    for (Function<Log, Result> engine :
        List.<Function<Log, Result>>of(
            it -> specification.check(it).requirement("r"),
            it -> Runs.watch(specification, it).report().requirement("r"))) {
      assertThat(engine.apply(log.apply(years)).verdict()).isEqualTo(Verdict.VIOLATED);
      assertThatThrownBy(() -> engine.apply(log.apply(years + 1)))
          .isInstanceOf(VergeException.class)
          .hasMessageContaining(years + " years");
    }
  }

  @Test
  void openObligationsThatAreListed() {
    for (int size : List.of(1000, 1001)) {
      assertThat(result("require r: G (x == 0 -> F[0, 1h] x > 0)", new double[size]).pending())
          .hasSize(1000);
    }
  }

  @Test
  void surprisesThatAreListed() {
    Specification specification =
        Specification.parse("environment e { a when x > 0 } require r: G e.a");
    for (int size : List.of(10_000, 10_001)) {
      assertThat(Runs.judge(specification, new double[size]).surprises()).hasSize(10_000);
    }
  }

  /** Each is violated at once by logic alone, and later or never in three values. */
  @Test
  void theSizeOfAnAutomaton() {
    IntFunction<Result> states =
        n -> result("require r: G (a -> " + "X ".repeat(n) + "b & X G !b & X X F b)", 1);
    assertThat(states.apply(5).verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(states.apply(20).verdict()).isEqualTo(Verdict.CURRENTLY_VIOLATED);
    assertThat(states.apply(20).notes()).anyMatch(note -> note.contains("too large"));
    IntFunction<Result> atoms =
        n -> result("require r: F (p0 & X (q & !q) & " + repeat(n - 1, "p#", " & ") + ")", 1);
    assertThat(atoms.apply(1000).verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(atoms.apply(1001).verdict()).isEqualTo(Verdict.CURRENTLY_VIOLATED);
    assertThat(atoms.apply(1001).notes()).anyMatch(note -> note.contains("too large"));
  }

  /** A simulation finds no risk so small. */
  @Test
  void whereRiskIsExact() {
    String rare = "environment e { a b initial a a -> b 1e-9 } output o = risk(r, 1) ";
    IntFunction<String> past = n -> rare + "require r: G (e.a | " + "Y ".repeat(n) + "p)";
    assertThat(output(past.apply(24), 0, 0)).isBetween(0.9e-9, 2.1e-9);
    assertThat(output(past.apply(25), 0, 0)).isBetween(0.005, 0.006);
    IntFunction<String> wide =
        n ->
            rare
                + repeat(n - 1, "environment f# { a b }", " ")
                + " require r: G (e.a | p & "
                + repeat(n - 1, "f#.a", " & ")
                + ")";
    assertThat(output(wide.apply(16), 0)).isBetween(0.9e-9, 1.1e-9);
    assertThatThrownBy(() -> output(wide.apply(17), 0)).hasMessageContaining("256 states");
  }

  @Test
  void theMemoriesOfARisk() {
    IntFunction<Double> risk =
        n -> {
          double[] values = new Random(1).doubles(60_000).map(Math::rint).toArray();
          return output(
              "require r: G (p | !p | " + "Y ".repeat(n) + "p) output o = risk(r, 0)", values);
        };
    assertThat(risk.apply(11)).isZero();
    assertThatThrownBy(() -> risk.apply(13))
        .isInstanceOf(VergeException.class)
        .hasMessageContainingAll("the risk of 'r'", "more than 4096 states");
  }

  @Test
  void aChainOfEvents() {
    String counter =
        "machine r { var n: int = 0 initial a a -> b when x > 0 { raise again }"
            + " b -> b when again & n < %d { n = n + 1 raise again } } output o = r.n";
    assertThat(output(counter.formatted(99_999), 1)).isEqualTo(99_999);
    assertThatThrownBy(() -> output(counter.formatted(100_000), 1))
        .isInstanceOf(VergeException.class)
        .hasMessageContaining("again");
  }

  @Test
  void timersBetweenTwoSamples() {
    Monitor monitor = Specification.parse("machine r { initial a a -> a after 1ns }").newMonitor();
    monitor.step(0);
    monitor.step(50_000_001);
    assertThatThrownBy(() -> monitor.step(100_000_003)).hasMessageContaining("50000000");
  }

  /** Every NaN splits each possible count in two, before they join; then all meet the error. */
  @Test
  void outcomesOfMissingData() {
    String counter =
        "machine r { var n: int = 0 initial a a -> bad when y a -> a when x > 0 { n = n + 1 } error bad }";
    IntFunction<Verdict> verdict =
        gaps -> {
          Monitor monitor = Specification.parse(counter).newMonitor();
          for (int row = 0; row <= gaps; row++) {
            monitor.input("x").set(row < gaps ? NAN : -2);
            monitor.input("y").set(row == gaps);
            monitor.step(row);
          }
          return monitor.requirement("r").verdict();
        };
    assertThat(verdict.apply(64)).isEqualTo(Verdict.VIOLATED);
    assertThat(verdict.apply(65)).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void theNumberOfRuns() {
    assertThat(Sampling.defaults().withRuns(1_000_000_000).runs()).hasValue(1_000_000_000);
    assertThatThrownBy(() -> Sampling.defaults().withRuns(1_000_000_001))
        .hasMessageContaining("1000000000");
    Specification specification =
        Specification.parse("noise x + normal(0, 1) require r: P>=0.4 (G x > 0)");
    IntFunction<Monitor> live =
        runs ->
            specification.newMonitor(
                Options.defaults()
                    .withSampling(Sampling.defaults().withExact(false).withRuns(runs)));
    Monitor largest = live.apply(1 << 20);
    largest.input("x").set(0);
    largest.step(0);
    assertThat(largest.requirement("r").estimate().orElseThrow().probability())
        .isBetween(0.498, 0.502);
    assertThatThrownBy(() -> live.apply((1 << 20) + 1)).hasMessageContaining("1048576");
  }

  @Test
  void hiddenStatesUnderALiveP() {
    Options few = Options.defaults().withSampling(Sampling.defaults().withRuns(8));
    IntFunction<Specification> hidden =
        n ->
            Specification.parse(
                repeat(n, "environment e# { a b }", " ")
                    + " require r: P>=0.5 (F G ("
                    + repeat(n, "e#.a", " | ")
                    + "))");
    Monitor monitor = hidden.apply(8).newMonitor(few);
    monitor.step(0);
    assertThat(monitor.requirement("r").estimate().orElseThrow().probability()).isEqualTo(1);
    assertThatThrownBy(() -> hidden.apply(9).newMonitor(few)).hasMessageContaining("256 states");
  }

  /** Each sample fails with probability 2.87e-7, so all pass with 0.9176. */
  @Test
  void aSampledCheckOfALongLog() {
    Specification specification =
        Specification.parse("noise x + normal(0, 1) require r: P>=0.5 (G x > -5)");
    Options sampled =
        Options.defaults().withSampling(Sampling.defaults().withExact(false).withRuns(2048));
    Estimate estimate =
        specification
            .check(Runs.log(specification, 300_000, row -> 0), sampled)
            .requirement("r")
            .estimate();
    assertThat(0.9176).isBetween(estimate.low(), estimate.high());
  }
}
