package dev.verge.engine.probability;

import static dev.verge.engine.probability.Trials.EXACT;
import static dev.verge.engine.probability.Trials.SAMPLED;
import static dev.verge.engine.probability.Trials.assertCovers;
import static dev.verge.engine.probability.Trials.check;
import static dev.verge.engine.probability.Trials.flat;
import static dev.verge.engine.probability.Trials.log;
import static dev.verge.engine.probability.Trials.phi;
import static dev.verge.engine.probability.Trials.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.verge.Estimate;
import dev.verge.Log;
import dev.verge.Result;
import dev.verge.Sampling;
import dev.verge.Verdict;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RareTest {
  private static final Sampling SURE = EXACT.withConfidence(0.9999);

  @Test
  void driftAgreesWithNumericalIntegration() {
    double[] x = IntStream.range(0, 100).mapToDouble(i -> 6.6 + 0.5 * Math.sin(0.2 * i)).toArray();
    double truth = crossing(x, Math.exp(-1 / 20.0));
    assertThat(truth).isBetween(3e-9, 3e-8);
    String noise = "noise x + drift(1, 20s)\nrequire r: P<=1e-7 ";
    Estimate direct = check(noise + "(F x < 0)", log(x), SURE).estimate();
    assertThat(direct.method()).isEqualTo(Estimate.Method.IMPORTANCE_SAMPLING);
    assertThat(direct.probability()).isCloseTo(truth, withinPercentage(20));
    assertCovers(direct, truth, "importance sampling");
    Estimate delayed = check(noise + "(F ago(x, 0s) < 0)", log(x), SURE).estimate();
    assertThat(delayed.method()).isEqualTo(Estimate.Method.IMPORTANCE_SAMPLING);
    assertCovers(delayed, truth, "importance sampling through a delay");
    // The same event, but with a memory of a term, which leaves only splitting.
    Estimate bred = check(noise + "(F ago(2 * x, 0s) < 0)", log(x), SURE).estimate();
    assertThat(bred.method()).isEqualTo(Estimate.Method.SPLITTING);
    assertThat(bred.probability()).isBetween(truth / 2, truth * 2);
    assertThat(bred.holds()).contains(true);
    if (Integer.getInteger("seeds") != null) {
      System.out.println("By integration " + truth + "\n" + direct + "\n" + bred);
    }
  }

  /**
   * The chance that a standard Gauss-Markov process ever exceeds the limits, by the midpoint rule.
   */
  private static double crossing(double[] limits, double kept) {
    double fresh = Math.sqrt(1 - kept * kept);
    double step = 0.025;
    double[] density =
        IntStream.range(0, 500).mapToDouble(i -> bell(limits[0] - (i + 0.5) * step)).toArray();
    double crossed = phi(-limits[0]);
    for (int row = 1; row < limits.length; row++) {
      double[] next = new double[density.length];
      for (int from = 0; from < density.length; from++) {
        double mean = kept * (limits[row - 1] - (from + 0.5) * step);
        crossed += step * density[from] * phi((mean - limits[row]) / fresh);
        for (int to = 0; to < next.length; to++) {
          next[to] +=
              step * density[from] * bell((limits[row] - (to + 0.5) * step - mean) / fresh) / fresh;
        }
      }
      density = next;
    }
    return crossed;
  }

  private static double bell(double z) {
    return Math.abs(z) > 9 ? 0 : Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
  }

  @Test
  void severalErrorsAtOnceAreFoundBySplitting() {
    Map<String, Double> tails =
        Map.of("normal(0, 1)", phi(-2.5), "laplace(0, 0.5)", Math.exp(-5) / 2);
    tails.forEach(
        (law, tail) -> {
          String text = "noise x + " + law + "\nrequire r: P>=0.9999999999 (G[0,5] F[0,3] x > 0)";
          Result result = check(text, flat(9, 2.5), SURE);
          assertThat(result.estimate().method()).isEqualTo(Estimate.Method.SPLITTING);
          assertThat(1 - result.estimate().probability())
              .isCloseTo(6 * Math.pow(tail, 4), withinPercentage(50));
          assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
        });
  }

  @Test
  void aSmallMarginWithLittleNoiseDoesNotHideALargeOneWithMuch() {
    String text =
        """
        noise x + normal(0, 0.001)
        noise y + normal(0, 100)
        require r: P<=1e-9 (F (x' - x > 0.02 | y' - y > 750))
        """;
    Estimate estimate = check(text, flat(2, 0).with("y", new double[2]), SURE).estimate();
    assertCovers(estimate, phi(-7.5 / Math.sqrt(2)), text);
    assertThat(estimate.holds()).contains(false);
  }

  @Test
  void heavyTailsAndBiasesAreWeighedExactly() {
    String heavy =
        "noise x + student_t(1)\nnoise y + normal(0, 1) per run\nrequire r: P<=1e-9 (F (x < 0 | y < 0))";
    double[] y = {7, 5.5, 6};
    double truth = 3 * Math.atan(1e-8) / Math.PI + phi(-5.5);
    Log log = flat(3, 1e8).with("y", y);
    assertThat(check(heavy, log, EXACT).estimate().probability())
        .isCloseTo(truth, withinPercentage(1e-4));
    Estimate sampled = check(heavy, log, SAMPLED).estimate();
    assertCovers(sampled, truth, heavy);
    assertThat(sampled.high() / sampled.low()).isLessThan(1.5);
  }

  @Test
  void whatNoMethodCanTellStaysUnknown() {
    String text = "noise x + normal(0, 1)\nrequire r: P<=1e-9 (F floor(x % 100) == 56)";
    Result result = check(text, log(50), EXACT.withRuns(10_000));
    assertThat(result.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(result.estimate().holds()).isEmpty();
  }
}
