package dev.verge.engine.probability.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Specification;
import dev.verge.engine.probability.prediction.Approach.Sample;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Predictions on random models and logs, against the enumeration of their paths. */
class PredictionPropertyTest {
  private static final int CASES = Integer.getInteger("cases", 6);

  static final List<String> WITHOUT_WINDOWS =
      List.of(
          "G gap >= need",
          "G (v > 2 -> gap > need & gap != 13 | u < -3)",
          "G (gap < need -> WX gap >= need)",
          "G (gap >= need | Y gap >= need & H v < 5)",
          "G (gap >= need | gap >= before - 2)",
          "G (gap >= need | gap' >= gap - 2)",
          "gap >= need W v < -1");

  static final List<String> ALL =
      Stream.concat(
              WITHOUT_WINDOWS.stream(),
              Stream.of(
                  "G (gap < need -> F[0, 1s] gap >= need)",
                  "G O[0, 1s] gap >= need",
                  "G[2s, 4s] gap >= need",
                  "F[1s, 3s] gap >= 2 * need"))
          .toList();

  private static Options sampling(long seed, int runs) {
    return Options.defaults().withSampling(Sampling.defaults().withSeed(seed).withRuns(runs));
  }

  @ParameterizedTest
  @FieldSource("WITHOUT_WINDOWS")
  void exactRiskIsTheSumOverPaths(String formula) {
    Random random = new Random(formula.hashCode());
    int uncertain = 0;
    for (int trial = 0; trial < CASES; trial++) {
      Approach model = Approach.random(random, formula, false, false);
      Specification judge = model.judge();
      Monitor monitor = Specification.parse(model.text("output o = risk(r, HORIZON)")).newMonitor();
      List<Sample> log = Approach.log(random, 4);
      for (int size = 1; size <= log.size(); size++) {
        Approach.step(monitor, log.get(size - 1));
        double exact = model.risk(judge, log.subList(0, size));
        assertThat(monitor.output("o").value())
            .as("%s on %s", model, log.subList(0, size))
            .isCloseTo(exact, within(1e-9));
        uncertain += exact > 0.01 && exact < 0.99 ? 1 : 0;
      }
    }
    assertThat(uncertain).isPositive();
  }

  @ParameterizedTest
  @FieldSource("ALL")
  void simulatedRiskIsJustAboveTheSumOverPaths(String formula) {
    Random random = new Random(formula.hashCode());
    for (int trial = 0; trial < CASES / 2; trial++) {
      Approach model = Approach.random(random, formula, trial % 3 != 0, trial % 3 != 1);
      Specification judge = model.judge();
      Monitor monitor =
          Specification.parse(model.text("output o = risk(r, HORIZON)"))
              .newMonitor(
                  Options.defaults()
                      .withSampling(Sampling.defaults().withSeed(trial).withConfidence(1 - 1e-6)));
      List<Sample> log = Approach.log(random, 3);
      for (int size = 1; size <= log.size(); size++) {
        Approach.step(monitor, log.get(size - 1));
        double exact = model.risk(judge, log.subList(0, size));
        assertThat(monitor.output("o").value())
            .as("%s on %s", model, log.subList(0, size))
            .isBetween(exact - 1e-9, exact + 0.16);
      }
    }
  }

  /** Half of the 20% that the interval may miss lies above it. */
  @Test
  void simulatedRiskIsUnderTheTruthNoMoreOftenThanItsConfidenceAllows() {
    Approach model = new Approach("G gap >= need", 1000, 1000, true, true);
    List<Sample> log = List.of(new Sample(0, 18, 3, -2, 0, 0.5));
    double exact = model.risk(model.judge(), log);
    Specification specification = Specification.parse(model.text("output o = risk(r, HORIZON)"));
    int under = 0;
    for (int seed = 0; seed < 1000; seed++) {
      Monitor monitor =
          specification.newMonitor(
              Options.defaults()
                  .withSampling(
                      Sampling.defaults().withSeed(seed).withRuns(200).withConfidence(0.8)));
      Approach.step(monitor, log.getFirst());
      under += monitor.output("o").value() < exact ? 1 : 0;
    }
    assertThat(exact).isBetween(0.05, 0.5);
    assertThat(under).isBetween(40, 115);
  }

  @ParameterizedTest
  @FieldSource("ALL")
  void timeToViolationIsThatOfTheLikeliestPath(String formula) {
    Random random = new Random(formula.hashCode());
    int finite = 0;
    for (int trial = 0; trial < CASES; trial++) {
      Approach model = Approach.random(random, formula, random.nextBoolean(), random.nextBoolean());
      Specification judge = model.judge();
      Monitor monitor =
          Specification.parse(model.text("output o = time_to_violation(r, HORIZON)")).newMonitor();
      List<Sample> log = Approach.log(random, 6);
      for (int size = 1; size <= log.size(); size++) {
        Approach.step(monitor, log.get(size - 1));
        double seconds = model.timeToViolation(judge, log.subList(0, size));
        assertThat(monitor.output("o").value())
            .as("%s on %s", model, log.subList(0, size))
            .isEqualTo(seconds);
        finite += Double.isFinite(seconds) ? 1 : 0;
      }
    }
    assertThat(finite).isPositive();
  }

  /** A window that changes nothing makes the runs go one by one. */
  @ParameterizedTest
  @FieldSource("BARE")
  void runsSideBySideAreTheRunsOneByOne(String body) {
    Random random = new Random(body.hashCode());
    for (int trial = 0; trial < CASES; trial++) {
      Approach model = Approach.random(random, "G (" + body + ")", trial % 3 != 0, trial % 3 != 1);
      String text =
          model
              .text(
                  "require s: G[0, 1h] (%s) output a = risk(r, HORIZON) output b = risk(s, HORIZON)"
                      .formatted(body))
              .replace("cold' = cold + dt", "");
      Monitor monitor = Specification.parse(text).newMonitor(sampling(trial, 100));
      for (Sample it : Approach.log(random, 8)) {
        double v = random.nextInt(8) == 0 ? Double.NaN : it.v();
        double cold = random.nextInt(16) == 0 ? Double.NaN : it.cold();
        Approach.step(monitor, new Sample(it.time(), it.gap(), v, it.u(), cold, it.grip()));
        Double expected = monitor.output("b").value();
        // A condition that cannot change may settle it although a trigger is not known.
        if (!(expected.isNaN() && it.u() < -2 && body.contains("u <"))) {
          assertThat(Double.valueOf(monitor.output("a").value())).as(text).isEqualTo(expected);
        }
      }
    }
  }

  static final List<String> BARE =
      List.of(
          "gap >= need",
          "gap > need & v <= 6",
          "u < -2 | gap >= need * v / 2",
          "road.dry | gap != 12 & (if v > 1 then gap else 20) > need");

  /** A parameter of the road that changes nothing makes each run be judged by itself. */
  @ParameterizedTest
  @FieldSource("WITH_MEMORY")
  void oneRunIsJudgedForAllThatAgreeWithIt(String formula) {
    Random random = new Random(formula.hashCode());
    int uncertain = 0;
    for (int trial = 0; trial < CASES; trial++) {
      Approach model = Approach.random(random, formula, trial % 2 == 0, true);
      String text =
          model
              .text(
                  "require s: %s output a = risk(r, HORIZON) output b = risk(s, HORIZON)"
                      .formatted(formula.replace("12", "(12 + 0 * need)")))
              .replace("cold' = cold + dt", "")
              // Both must meet the same draws, and so must both read the road.
              .replace("gap - v * dt", "gap - v * dt + 0 * need");
      Monitor monitor = Specification.parse(text).newMonitor(sampling(trial, 100));
      for (Sample it : Approach.log(random, 12)) {
        double v = random.nextInt(8) == 0 ? Double.NaN : it.v();
        Approach.step(monitor, new Sample(it.time(), it.gap(), v, it.u(), it.cold(), it.grip()));
        Double expected = monitor.output("b").value();
        assertThat(Double.valueOf(monitor.output("a").value())).as(text).isEqualTo(expected);
        uncertain += expected > 0.1 && expected < 0.9 ? 1 : 0;
      }
    }
    assertThat(uncertain).isPositive();
  }

  static final List<String> WITH_MEMORY =
      List.of(
          "G (gap < 12 -> F[0, 1s] (gap >= 12 | u < -2))",
          "G O[0, 1s] (gap > 12 & v <= 3)",
          "G (gap <= 12 -> X (v != 2 | gap > 15))",
          "G (v > 1 -> gap > 12 U[0, 2s] v <= 0)");

  /** Another monitor is put in the same state, and given the values as its input. */
  @ParameterizedTest
  @FieldSource("SAFER_WITH_LESS")
  void aSearchEndsWhereItsConditionTurnsFalse(String formula) {
    Random random = new Random(formula.hashCode());
    int inside = 0;
    for (int trial = 0; trial < CASES; trial++) {
      Approach model = Approach.random(random, formula, random.nextBoolean(), random.nextBoolean());
      String condition =
          trial % 3 == 0 ? "time_to_violation(r, HORIZON) > 10s" : "risk(r, HORIZON) <= 0.06";
      String held = trial % 2 == 0 ? "cold' = cold + dt" : "unchanged";
      Options options = sampling(trial, 200);
      Monitor search =
          Specification.parse(
                  model
                      .text("output o = greatest(u in -8 .. 8: " + condition + ")")
                      .replace(held, ""))
              .newMonitor(options);
      Monitor plain =
          Specification.parse(model.text("output o = " + condition).replace(held, ""))
              .newMonitor(options);
      for (Sample it : Approach.log(random, 5)) {
        Approach.step(search, it);
        double found = search.output("o").value();
        byte[] before = plain.snapshot();
        for (double u : new double[] {found, found + 16 / 1024.0}) {
          Approach.step(plain, new Sample(it.time(), it.gap(), it.v(), u, it.cold(), it.grip()));
          if (u > -8 && u <= 8) {
            assertThat(plain.output("o").value())
                .as("%s, %s", model, it)
                .isEqualTo(u == found ? 1 : 0);
          }
          plain.restore(before);
        }
        Approach.step(plain, it);
        inside += Math.abs(found) < 8 ? 1 : 0;
      }
    }
    assertThat(inside).isPositive();
  }

  static final List<String> SAFER_WITH_LESS =
      List.of(
          "G gap >= need",
          "G (gap >= need + u | gap >= before + u)",
          "G (gap < need + u -> F[0, 1s] gap >= need)",
          "G mean[0, 1s](u) + need <= gap");
}
