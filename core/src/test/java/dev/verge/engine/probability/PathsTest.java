package dev.verge.engine.probability;

import static dev.verge.engine.probability.Trials.EXACT;
import static dev.verge.engine.probability.Trials.SAMPLED;
import static dev.verge.engine.probability.Trials.assertFinds;
import static dev.verge.engine.probability.Trials.check;
import static dev.verge.engine.probability.Trials.flat;
import static dev.verge.engine.probability.Trials.log;
import static dev.verge.engine.probability.Trials.phi;
import static dev.verge.engine.probability.Trials.step;
import static dev.verge.engine.probability.Trials.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Specification;
import dev.verge.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

/** Hidden environments against a sum over all paths. */
class PathsTest {
  private static final String ROAD =
      """
      environment road {
        dry { mu = 0  grip ~ normal(0, 1) }
        ice { mu = 1  grip ~ normal(1, 1) }
        initial dry 0.8, ice 0.2
        dry -> ice 0.2
        ice -> dry 0.4
      }
      """;
  private static final double[][] STEP = {{0.8, 0.2}, {0.4, 0.6}};
  private static final double[] GRIP = {0.1, 0.9, 1.5, -0.4, 0.3, 2.0, 0.2};
  private static final Log LOG = flat(GRIP.length, 2).with("grip", GRIP);

  /** The mean of a function of the path, which has a bit for each icy sample. */
  private static double expected(IntToDoubleFunction value) {
    double total = 0;
    double sum = 0;
    for (int path = 0; path < 1 << GRIP.length; path++) {
      double weight = 1;
      for (int row = 0; row < GRIP.length; row++) {
        int state = path >> row & 1;
        weight *= STEP[row == 0 ? 0 : path >> (row - 1) & 1][state];
        weight *= Math.exp(-Math.pow(GRIP[row] - state, 2) / 2);
      }
      total += weight;
      sum += weight * value.applyAsDouble(path);
    }
    return sum / total;
  }

  @Test
  void laterEvidenceCountsForEarlierStates() {
    assertFinds(
        ROAD + "require r: P>=0.9 (G[0,1] road.dry)",
        LOG,
        expected(path -> (path & 3) == 0 ? 1 : 0));
    double[] longer = new double[40];
    Arrays.fill(longer, Double.NaN);
    longer[16] = 9;
    String lasting = "environment e { a { grip ~ normal(0, 1) } b { grip ~ normal(9, 1) } }\n";
    assertFinds(lasting + "require r: P>=0.9 (X e.b)", flat(40, 0).with("grip", longer), 1);
  }

  @Test
  void evidenceCountsLongAfterTheLastWindowHasClosed() {
    double[] x = new double[40];
    Arrays.setAll(x, row -> row < 38 ? 0.5 : 1);
    String text =
        """
        environment e {
          a { x ~ normal(0, 1) }  b { x ~ normal(1, 1) }  c { x ~ normal(0, 1) }  d { x ~ normal(0, 1) }
        }
        require r: P>=0.9 (G[0,1] F[0,1] e.b)
        """;
    Trials.assertCovers(
        check(text, log(x), Trials.SAMPLED).estimate(), Math.E / (3 + Math.E), text);
  }

  @Test
  void windowsAndMemoriesFollowWholePaths() {
    double neverTwice = expected(path -> (path & path >> 1) == 0 ? 1 : 0);
    assertFinds(ROAD + "require r: P>=0.9 (G (road.ice -> WX road.dry))", LOG, neverTwice);
    assertFinds(ROAD + "require r: P>=0.9 (G mu + ago(mu, 1) < 2)", LOG, neverTwice);
  }

  @Test
  void noiseAndPathsCombine() {
    double kept =
        expected(
            path ->
                Math.pow(phi(1), Integer.bitCount(path))
                    * Math.pow(phi(2), GRIP.length - Integer.bitCount(path)));
    assertFinds(ROAD + "noise x + normal(0, 1)\nrequire r: P>=0.9 (G x > mu)", LOG, kept);
  }

  @Test
  void aMissingTriggerLeavesTheProbabilityOpen() {
    for (String formula : List.of("G e.a", "G F[0,1] e.a")) {
      Specification specification =
          Specification.parse(
              "environment e { a b initial a  a -> b 0.9 when x > 0 }\nrequire r: P>=0.5 ("
                  + formula
                  + ")");
      Log log = log(0, Double.NaN, 0, 0);
      assertThat(check(specification, log, EXACT).verdict()).isEqualTo(Verdict.UNKNOWN);
      assertThat(watch(specification, log, EXACT).verdict()).isEqualTo(Verdict.UNKNOWN);
      assertThat(check(specification, log, EXACT).estimate().high()).isOne();
      assertThat(check(specification, log(0, 0, 0), EXACT).estimate().holds()).hasValue(true);
      assertThat(watch(specification, log(0, 1, 0), EXACT).estimate().holds()).hasValue(false);
    }
  }

  @Test
  void aMissingReadingLeavesTheProbabilityOnPathsOpen() {
    for (String formula : List.of("G x > limit", "F x < limit")) {
      Specification specification =
          Specification.parse(
              "environment e { a { limit = 1 } b { limit = 2 } }\nrequire r: P>=0.5 ("
                  + formula
                  + ")");
      Log log = log(3, Double.NaN, 3);
      assertThat(check(specification, log, EXACT).verdict()).isEqualTo(Verdict.UNKNOWN);
      assertThat(watch(specification, log, EXACT).verdict()).isEqualTo(Verdict.UNKNOWN);
    }
  }

  @Test
  void evidenceCanTakeALiveVerdictBack() {
    Specification specification =
        Specification.parse(
            "environment e { a when x < 1  b  initial a 0.999, b 0.001 }\nrequire r: P>=0.9 (e.a)");
    for (Sampling sampling : List.of(EXACT, SAMPLED)) {
      assertThat(watch(specification, log(0), sampling).verdict()).isEqualTo(Verdict.SATISFIED);
      assertThat(watch(specification, log(0, 2), sampling).verdict()).isEqualTo(Verdict.VIOLATED);
    }
  }

  @Test
  void simulatedRiskAgreesWithExactRisk() {
    Specification specification =
        Specification.parse(
            ROAD
                + """
                require plain: G (road.ice -> X road.dry)
                require r: G (road.ice -> F[0,1] road.dry)
                output exact = risk(plain, 3)
                output simulated = risk(r, 3)
                """);
    Monitor monitor =
        specification.newMonitor(Options.defaults().withSampling(EXACT.withRuns(20_000)));
    step(specification, monitor, LOG, 0);
    assertThat(monitor.output("simulated").value()).isNaN();
    for (int row = 1; row < GRIP.length; row++) {
      step(specification, monitor, LOG, row);
      assertThat(monitor.output("simulated").value())
          .isCloseTo(monitor.output("exact").value(), within(0.015));
    }
  }

  @Test
  void riskSeesADeadlineComing() {
    Specification specification =
        Specification.parse("require r: G (x > 0 -> F[0,3] x < 0)\noutput soon = risk(r, 1)");
    Monitor monitor = specification.newMonitor();
    Log log = log(0, 0, 1, 1, 1, 1, 0, 0);
    List<Double> risks = new ArrayList<>();
    for (int row = 0; row < log.size(); row++) {
      step(specification, monitor, log, row);
      risks.add(monitor.output("soon").value());
    }
    assertThat(risks).containsExactly(Double.NaN, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0);
  }

  @Test
  void aDurationOfRiskIsThatLongHoweverOftenSamplesCome() {
    Monitor monitor =
        Specification.parse(
                """
                environment road every 1s { dry }
                require r: G (x > 0 -> F[0, 2s] x < 0)
                output soon = risk(r, 1s)
                output later = risk(r, 3s)
                """)
            .newMonitor();
    monitor.input("x").set(1.0);
    monitor.step(0);
    monitor.step(Trials.SECOND / 10);
    assertThat(monitor.output("soon").value()).isZero();
    assertThat(monitor.output("later").value()).isOne();
  }
}
