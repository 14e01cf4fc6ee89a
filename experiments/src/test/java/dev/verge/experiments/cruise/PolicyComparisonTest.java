package dev.verge.experiments.cruise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.experiments.results.FolderOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class PolicyComparisonTest {
  private static final Path SPECIFICATIONS = new FolderOptions().examples().resolve("cruise");

  private static PolicyComparison study(LongStream seeds, TrafficSimulator traffic)
      throws IOException {
    return new PolicyComparison(
        seeds.mapToObj(seed -> Scenario.draw(seed, 0)), SPECIFICATIONS, traffic);
  }

  private static void assertOrdering(PolicyComparison study) {
    assertThat(study.overall(SafetyPolicy.NONE).collisions()).isPositive();
    assertThat(study.overall(SafetyPolicy.BLIND).collisions()).isPositive();
    for (SafetyPolicy policy :
        List.of(SafetyPolicy.AWARE, SafetyPolicy.RISK, SafetyPolicy.SHIELD)) {
      assertThat(study.overall(policy).collisions()).as(policy.label).isZero();
      assertThat(study.overall(policy).meanSpeed())
          .as(policy.label)
          .isGreaterThan(study.overall(SafetyPolicy.ICE).meanSpeed());
    }
    DriveStatistics shield = study.overall(SafetyPolicy.SHIELD);
    DriveStatistics risk = study.overall(SafetyPolicy.RISK);
    assertThat(shield.meanSpeed()).isGreaterThan(risk.meanSpeed());
    assertThat(shield.jerk()).isLessThan(risk.jerk() / 2);
  }

  @Test
  void knowingTheRoadIsSafeAndFasterThanAssumingIce() throws IOException {
    assertOrdering(study(LongStream.range(0, 100), new PointMasses()));
  }

  @Test
  @EnabledIfSystemProperty(named = "sumo", matches = "true", disabledReason = "needs SUMO: -Dsumo")
  void sumoShowsTheSameOrdering(@TempDir Path folder) throws IOException {
    try (SumoTraffic sumo = new SumoTraffic(folder, SafetyPolicy.values().length)) {
      // SUMO's controller seldom collides, and mostly on ice: a drive on each road, and 40 there.
      assertOrdering(
          study(LongStream.range(0, 200).filter(seed -> seed < 5 || seed % 5 == 4), sumo));
    }
  }

  @Test
  void inTheHardSettingOnlyTheShieldAndTheOracleAreSafe() throws IOException {
    PolicyComparison study =
        new PolicyComparison(
            LongStream.range(1_000_000, 1_000_080).mapToObj(HardSetting::draw),
            SPECIFICATIONS,
            new PointMasses());
    assertThat(SafetyPolicy.values())
        .filteredOn(policy -> study.overall(policy).collisions() == 0)
        .containsExactly(SafetyPolicy.SHIELD, SafetyPolicy.ORACLE);
  }

  @Test
  void theShieldSurvivesRareChangesOfTheRoad() throws IOException {
    // Wet to ice within four seconds; and a leader that brakes on one second of snow amid ice.
    PolicyComparison study =
        new PolicyComparison(
            LongStream.of(1_032_363, 1_074_524).mapToObj(seed -> Scenario.draw(seed, 0.01)),
            SPECIFICATIONS,
            new PointMasses());
    assertThat(study.overall(SafetyPolicy.SHIELD).collisions()).isZero();
  }

  @Test
  void noCarOutdoesItsTyres() throws IOException {
    Supplier<Supervisor> aware = SafetyPolicy.AWARE.load(SPECIFICATIONS);
    for (int seed = 0; seed < 20; seed++) {
      Scenario scenario = seed % 2 == 0 ? Scenario.draw(seed, 0.05) : HardSetting.draw(seed);
      double[] speeds =
          FollowerDrive.run(scenario, List.of(aware.get()), new PointMasses()).getFirst().speeds();
      for (int step = 1; step + 1 < speeds.length; step++) {
        Scenario.Moment moment = scenario.moments().get(step);
        double most = moment.traction() * Scenario.STEP + 1e-9;
        assertThat(Math.abs(speeds[step + 1] - speeds[step])).isLessThan(most);
        assertThat(Math.abs(moment.leadSpeed() - scenario.moments().get(step - 1).leadSpeed()))
            .isLessThan(most);
      }
    }
  }
}
