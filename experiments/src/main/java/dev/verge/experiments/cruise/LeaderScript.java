package dev.verge.experiments.cruise;

import java.util.function.DoubleBinaryOperator;

/** The first leader, which speeds up, brakes to a stop, waits and drives off again. */
final class LeaderScript {
  private static final double ACCELERATION = 1.5;

  private final double cruising;
  private final double brakesAt;

  /** The share of the tyres' grip that it brakes with. */
  private final double braking;

  private final double waits;
  private double leavesAt = Double.POSITIVE_INFINITY;
  private double speed;

  /** Takes a function that picks a number between two others. */
  LeaderScript(DoubleBinaryOperator between) {
    cruising = between.applyAsDouble(10, 25);
    brakesAt = between.applyAsDouble(30, 55);
    braking = between.applyAsDouble(0.5, 1);
    waits = between.applyAsDouble(2, 10);
  }

  /** Takes the step that starts at that time, and gives the speed after it. */
  double next(double time, double traction) {
    if (time >= brakesAt && time < leavesAt) {
      speed = Math.max(0, speed - braking * traction * Scenario.STEP);
      leavesAt = speed == 0 ? Math.min(leavesAt, time + waits) : leavesAt;
    } else {
      speed = Math.min(cruising, spedUp(speed, traction));
    }
    return speed;
  }

  /** A leader's speed after one step of speeding up. */
  static double spedUp(double speed, double traction) {
    return speed + Math.min(ACCELERATION, traction) * Scenario.STEP;
  }
}
