package dev.verge.engine.probability;

import static dev.verge.engine.probability.Trials.SAMPLED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Estimate;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Result;
import dev.verge.Specification;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Runs that look up their earlier errors, against runs with stages of their own. A delay of {@code
 * 1 * x} means the same as one of x, and takes the latter.
 */
class DelayedNoiseTest {
  private static final List<String> NOISES =
      List.of(
          "noise x + normal(0, 0.25)",
          "noise x + uniform(-0.5, 0.5)\nnoise x * normal(1, 0.05) per run",
          "noise x + drift(0.3, 2s)");

  private static final List<String> FORMULAS =
      List.of(
          "G |x - ago(@, 2500ms)| < 2",
          "G (x > 0.8 -> F[0, 3s] rate(@, 2s) < 0.1)",
          "G (ago(@, 1s) < 1.6 & x - ago(@, 4s) < 2.2)",
          "F (@)' - x > 1.3");

  private static Log log() {
    Random random = new Random(5);
    long[] times = new long[40];
    double[] x = new double[times.length];
    for (int row = 0; row < x.length; row++) {
      times[row] = row * Trials.SECOND + random.nextLong(Trials.SECOND / 2);
      x[row] = Math.sin(0.45 * row);
    }
    return Log.of(times).with("x", x);
  }

  private static Specification parse(String noise, String formula, String operand) {
    return Specification.parse(
        noise + "\nrequire r: P>=0.5 (" + formula.replace("@", operand) + ")");
  }

  @Test
  void aCheckFindsTheSameProbability() {
    for (String noise : NOISES) {
      for (String formula : FORMULAS) {
        Estimate staged =
            Trials.check(parse(noise, formula, "1 * x"), log(), SAMPLED.withRuns(8000)).estimate();
        Estimate found =
            Trials.check(parse(noise, formula, "x"), log(), SAMPLED.withExact(true)).estimate();
        assertThat(found.low()).as(noise + formula).isLessThanOrEqualTo(staged.high());
        assertThat(found.high()).as(noise + formula).isGreaterThanOrEqualTo(staged.low());
      }
    }
  }

  @Test
  void aRareFailureThroughTheEarlierReadingIsFound() {
    double[] x = new double[50];
    x[20] = 1;
    Result result =
        Trials.check(
            "noise x + normal(0, 0.2)\nrequire r: P>=0.9 (G ago(x, 3s) - x < 2.2)",
            Trials.log(x),
            SAMPLED.withExact(true));
    Trials.assertCovers(result.estimate(), Trials.phi(1.2 / Math.sqrt(0.08)), "rare");
    assertThat(result.estimate().high()).isLessThan(1);
  }

  @Test
  void theRowsAfterAllRunsHaveFailedChangeNothing() {
    String text = "noise x + normal(0, 1)\nrequire r: P>=0.01 (G x - ago(x, 1s) < 3)";
    Result early = Trials.check(text, Trials.flat(1000, 0), SAMPLED.withRuns(640));
    Result late = Trials.check(text, Trials.flat(20_000, 0), SAMPLED.withRuns(640));
    assertThat(late.estimate().probability()).isZero();
    assertThat(late.estimate().losses().stream().mapToDouble(Estimate.Loss::probability).sum())
        .isPositive();
    assertThat(late.estimate()).isEqualTo(early.estimate());
    assertThat(late.decidedAt()).isEqualTo(early.decidedAt());
  }

  @Test
  void aMonitorDrawsTheSameRunsAlsoThroughSnapshots() {
    Options options = Options.defaults().withSampling(SAMPLED.withRuns(300));
    Log log = log();
    for (String noise : NOISES) {
      for (String formula : FORMULAS) {
        Specification staged = parse(noise, formula, "1 * x");
        Specification direct = parse(noise, formula, "x");
        Monitor expected = staged.newMonitor(options);
        Monitor monitor = direct.newMonitor(options);
        for (int row = 0; row < log.size(); row++) {
          Trials.step(staged, expected, log, row);
          Trials.step(direct, monitor, log, row);
          assertThat(monitor.report().requirement("r").estimate())
              .as("%s %s at %d", noise, formula, row)
              .isEqualTo(expected.report().requirement("r").estimate());
          if (row == 2 || row == 17 || row == 24) {
            byte[] saved = monitor.snapshot();
            monitor = direct.newMonitor(options);
            monitor.restore(saved);
          }
        }
      }
    }
  }
}
