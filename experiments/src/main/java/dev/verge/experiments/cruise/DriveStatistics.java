package dev.verge.experiments.cruise;

import java.util.Arrays;

/** What some drives came to. */
final class DriveStatistics {
  private int drives;
  private int collisions;
  private double leastGap = Double.POSITIVE_INFINITY;
  private double meanSpeeds;
  private double steps;
  private double overrides;
  private double squaredJerks;

  void add(FollowerDrive drive) {
    double[] speeds = drive.speeds();
    drives++;
    collisions += drive.collided() ? 1 : 0;
    leastGap = Math.min(leastGap, drive.leastGap());
    meanSpeeds += Arrays.stream(speeds).average().orElseThrow();
    steps += speeds.length;
    overrides += drive.overrides();
    for (int step = 2; step < speeds.length; step++) {
      double change = speeds[step] - 2 * speeds[step - 1] + speeds[step - 2];
      double jerk = change / (Scenario.STEP * Scenario.STEP);
      squaredJerks += jerk * jerk;
    }
  }

  int drives() {
    return drives;
  }

  int collisions() {
    return collisions;
  }

  double leastGap() {
    return leastGap;
  }

  /** The mean over the drives of each one's mean speed, up to its collision if it has one. */
  double meanSpeed() {
    return meanSpeeds / drives;
  }

  /** The percentage of all steps at which the cruise control was overridden. */
  double overridden() {
    return 100 * overrides / steps;
  }

  /** The root mean square of the jerk over all steps, in m/s³. */
  double jerk() {
    return Math.sqrt(squaredJerks / steps);
  }
}
