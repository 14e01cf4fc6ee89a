package dev.verge.experiments.cruise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.verge.experiments.results.FolderOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.Test;

class HardSettingTest {
  private static final Path SPECIFICATIONS = new FolderOptions().examples().resolve("cruise");

  private static FollowerDrive drive(long seed, Supervisor supervisor) throws IOException {
    return FollowerDrive.run(HardSetting.draw(seed), List.of(supervisor), new PointMasses())
        .getFirst();
  }

  @Test
  void theOracleAvoidsEveryCollisionThoughCarsCutIn() throws IOException {
    int cutIns = 0;
    for (int seed = 0; seed < 200; seed++) {
      FollowerDrive drive = drive(seed, new BrakingOracle());
      assertThat(drive.leastGap()).as("seed " + seed).isGreaterThan(0.49);
      cutIns += drive.cutIns();
    }
    assertThat(cutIns).isGreaterThan(400);
  }

  @Test
  void theRadarIsLateAndNoisyAndRepeatsItselfInADropout() throws IOException {
    List<SensorReadings> seen = new ArrayList<>();
    Supervisor oracle = new BrakingOracle();
    double[] gaps =
        drive(
                3,
                (drive, readings, command) -> {
                  seen.add(readings);
                  return oracle.limit(drive, readings, command);
                })
            .gaps();
    SummaryStatistics errors = new SummaryStatistics();
    int silent = 0;
    for (int step = 30; step < gaps.length; step++) {
      SensorReadings now = seen.get(step);
      assertThat(now.radarAge()).isGreaterThanOrEqualTo(0.1);
      errors.addValue(now.gap() - gaps[step - (int) Math.round(now.radarAge() / Scenario.STEP)]);
      if (now.radarAge() > seen.get(step - 1).radarAge()) {
        assertThat(now.gap()).isEqualTo(seen.get(step - 1).gap());
        silent++;
      }
    }
    assertThat(errors.getStandardDeviation()).isBetween(0.4, 0.6);
    assertThat(silent).isBetween(10, 60);
  }

  @Test
  void theOptimiserStopsAtACollisionOrAtItsBudget() {
    CollisionSearch blind = new CollisionSearch(SafetyPolicy.BLIND.load(SPECIFICATIONS), 100, 0);
    assertThat(blind.closest().collided()).isTrue();
    assertThat(blind.leastGaps()).containsOnlyOnce(0.0);

    CollisionSearch oracle = new CollisionSearch(BrakingOracle::new, 130, 0);
    assertThat(oracle.closest().collided()).isFalse();
    assertThat(oracle.leastGaps()).hasSize(130);
  }

  @Test
  void jerkAndOverridesOfFullBrakingAtAKnownStep() throws IOException {
    // On ice the demand of 2 m/s² gives 0.981, from the fourth step until the brakes act.
    Supervisor brakes = (drive, readings, command) -> drive.step() < 9 ? command : -8;
    DriveStatistics statistics = new DriveStatistics();
    statistics.add(
        FollowerDrive.run(Scenario.draw(4, 0), List.of(brakes), new PointMasses()).getFirst());
    assertThat(statistics.overridden()).isEqualTo(99);
    assertThat(statistics.jerk()).isCloseTo(9.81 * Math.sqrt((1 + 4 + 1) / 900.0), within(1e-6));
  }
}
