package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the data does not show is never taken for a pass. */
class GapsTest {
  private static final long SECOND = 1_000_000_000;
  private static final Log TIMES = Log.of(new long[] {0, SECOND, 2 * SECOND});

  private static Verdict verdict(String text, Log log) {
    Specification specification = Specification.parse(text);
    Monitor monitor = specification.newMonitor();
    for (int row = 0; row < log.size(); row++) {
      for (Signal signal : specification.inputs()) {
        monitor.input(signal.name()).set(log.columns().get(signal.name()), row);
      }
      monitor.step(log.times()[row]);
    }
    Verdict checked = specification.check(log).requirement("r").verdict();
    assertThat(monitor.requirement("r").verdict()).as("live").isEqualTo(checked);
    return checked;
  }

  @ParameterizedTest
  @ValueSource(strings = {"int", "rational", "real"})
  void aNumberThatIsNotKnownIsNotHeld(String type) {
    Rational five = Rational.of(5);
    for (Log.Column column :
        List.of(
            new Log.Reals(new double[] {5, Double.NaN, 5}, null),
            new Log.Integers(new long[] {5, Log.Integers.UNKNOWN, 5}, null),
            new Log.Rationals(new Rational[] {five, null, five}, null))) {
      String input = "input x: " + type;
      assertThat(verdict(input + " require r: G x == 5", TIMES.with("x", column)))
          .isEqualTo(Verdict.UNKNOWN);
      assertThat(verdict(input + " require r: x == 5", TIMES.with("x", column)))
          .isEqualTo(Verdict.SATISFIED);
    }
  }

  @Test
  void textThatIsNotKnownIsNotHeld() {
    Log log = TIMES.with("x", new String[] {"on", null, "on"});
    assertThat(verdict("require r: G x == \"on\"", log)).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void anIntRefusesWhatItCannotHold() {
    Monitor monitor = Specification.parse("input n: int output o = n").newMonitor();
    Input n = monitor.input("n");
    n.set(Rational.of(Long.MAX_VALUE));
    monitor.step(0);
    assertThat(monitor.output("o").exact()).isEqualTo(Long.MAX_VALUE);
    assertThatThrownBy(() -> n.set(0x1p63)).isInstanceOf(VergeException.class);
    assertThatThrownBy(() -> n.set(Rational.of(Long.MAX_VALUE).add(Rational.ONE)))
        .isInstanceOf(VergeException.class);
    assertThatThrownBy(() -> n.set(Long.MIN_VALUE)).isInstanceOf(VergeException.class);
  }

  /** x is 1, 2, 3. Only where it reaches past the log does the comparison count for anything. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
      2 * ago(x, 1) > 9 U x == 2    ¦ SATISFIED
      x == 1 U 2 * ago(x, 1) > 9    ¦ VIOLATED
      x == 1 R 2 * ago(x, 1) > 9    ¦ SATISFIED
      2 * ago(x, 1) > 9 R x == 1    ¦ VIOLATED
      X (2 * ago(x, 2) > 9 S x < 2) ¦ SATISFIED
      X (x < 9 S 2 * ago(x, 2) < 9) ¦ VIOLATED
      X !(x < 9 S ago(x, 2) < 9)    ¦ SATISFIED
      X H ago(x, 2) > 9             ¦ SATISFIED
      X O ago(x, 2) < 9             ¦ VIOLATED
      X Y ago(x, 2) < 9             ¦ VIOLATED
      X !Y ago(x, 2) < 9            ¦ SATISFIED
      G x' > ago(x, 1)              ¦ CURRENTLY_SATISFIED
      x' > ago(x, 1)                ¦ VIOLATED
      """)
  void aComparisonWithNoValueCountsByItsPlace(String formula, Verdict expected) {
    assertThat(verdict("require r: " + formula, TIMES.with("x", new double[] {1, 2, 3})))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "duration[0, 1](!%s) < 1", "ago(%s, 1)"})
  void aWindowThatHoldsNoSampleIsFoundInsideATerm(String place) {
    Report report =
        Specification.parse("require r: G " + place.formatted("H[1ms, 2ms] x > 5"))
            .check(TIMES.with("x", new double[3]));
    assertThat(report.requirement("r").emptyWindows()).containsExactly("H[0.001s, 0.002s]");
    assertThat(report.outcome()).isEqualTo(Report.Outcome.INCONCLUSIVE);
  }

  @Test
  void aWindowIsEmptyOnlyIfNoSampleEverFallsInIt() {
    Specification specification =
        new Loader()
            .operator("most", Fold.of(Double.NEGATIVE_INFINITY, Math::max))
            .parse("s", "require r: G (O[1ms, 2ms] x > 0 | most[1ms, 2ms](x > 0) | x < 9)");
    Log close = Log.of(new long[] {0, SECOND, SECOND + 1_500_000});
    assertThat(specification.check(close.with("x", new double[3])).requirement("r").emptyWindows())
        .isEmpty();
    assertThat(specification.check(TIMES.with("x", new double[3])).requirement("r").emptyWindows())
        .containsExactly("O[0.001s, 0.002s]", "most[0.001s, 0.002s]");
  }

  @Test
  void theDistanceBetweenIntsDoesNotOverflow() {
    Log log = TIMES.with("n", new long[] {-Long.MAX_VALUE, 0, 0});
    Result result =
        Specification.parse("input n: int require r: G n > 2^62").check(log).requirement("r");
    assertThat(result.robustness()).isEqualTo(-0x1.8p63);
  }

  @Test
  void aLineToMinusInfinityIsFalseThroughout() {
    Log log =
        Log.of(LongStream.range(0, 6).map(row -> row * SECOND).toArray())
            .with("x", new double[] {1, 1, 1, Double.NEGATIVE_INFINITY, 1, 1});
    assertThat(verdict("dense linear require r: G F[0, 1.9] x > 0", log))
        .isEqualTo(Verdict.VIOLATED);
  }

  @Test
  void aContextReportExpiresBetweenSamplesInDenseTime() {
    Context context = new Context();
    LongStream.of(TIMES.times()).forEach(time -> context.add("here", "grip", time, "1"));
    Function<String, Verdict> expiring =
        after ->
            Specification.parse(
                    "dense hold input grip from context \"grip\" expires "
                        + after
                        + " require r: G grip > 0")
                .check(TIMES, Options.defaults().withContext(context))
                .requirement("r")
                .verdict();
    assertThat(expiring.apply("1s")).isEqualTo(Verdict.CURRENTLY_SATISFIED);
    assertThat(expiring.apply("999ms")).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void anAutomatonFollowsBothReadingsOfAMissingPremise() {
    Monitor monitor = Specification.parse("require r: x > 0 -> X y > 0").newMonitor();
    monitor.input("x").set(Double.NaN);
    monitor.input("y").set(0.0);
    monitor.step(0);
    monitor.step(1);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void anUnknownWholeNumberInAColumnReplacesTheOneThatHeld() {
    Monitor monitor = Specification.parse("input n: int  require r: G n > 0").newMonitor();
    Log.Column column = new Log.Integers(new long[] {1, Log.Integers.UNKNOWN}, null);
    for (int row = 0; row < column.size(); row++) {
      monitor.input("n").set(column, row);
      monitor.step(row);
    }
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void anAgoInsideArithmeticIsNoGapBeforeTheLogReachesBack() {
    Log log = Log.of(new long[] {0, 1, 2}).with("x", new double[] {1, 2, 3});
    assertThat(Specification.parse("require r: G x - ago(x, 1ns) > 0").check(log).outcome())
        .isEqualTo(Report.Outcome.PASSED);
  }

  @Test
  void nestedPremisesMustHoldTogether() {
    Specification specification =
        Specification.parse(
            """
        require apart: G (x > 0 -> (x < 0 -> x > 9))
        require together: G (x > 0 -> (x < 2 -> F x < 9))
        require frozen: G freeze v = x in (x > 0 -> (x < 0 -> F[0, 1s] x > v))""");
    Report report =
        specification.check(
            Log.of(new long[] {0, 1}).with("x", new Log.Reals(new double[] {1, -1}, null)));
    assertThat(report.requirement("apart").vacuous()).isTrue();
    assertThat(report.requirement("together").vacuous()).isFalse();
    assertThat(report.requirement("frozen").vacuous()).isTrue();
  }
}
