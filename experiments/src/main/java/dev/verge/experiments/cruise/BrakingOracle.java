package dev.verge.experiments.cruise;

import dev.verge.experiments.cruise.Scenario.Moment;
import java.util.function.IntToDoubleFunction;

/**
 * Knows the true state, and the future of the road and of the car ahead. It lets a command pass if
 * full braking from the next step on would still avoid a collision, and else brakes fully. So where
 * it has no collision, the scenario is physically avoidable.
 */
final class BrakingOracle implements Supervisor {
  /** The least gap that it keeps, in metres. */
  private static final double SPARE = 0.5;

  /** The steps that a monitor gets to act on the first report of a car that has cut in. */
  private static final int GRACE = 2;

  @Override
  public double limit(FollowerDrive drive, SensorReadings readings, double command) {
    IntToDoubleFunction demands =
        ahead -> ahead < FollowerDrive.DELAY ? drive.sent(FollowerDrive.DELAY - ahead) : command;
    double lost = gapLost(drive, drive.lane.leadSpeed, FollowerDrive.DELAY + 1, demands);
    return drive.lane.gap - lost >= SPARE ? command : FollowerDrive.FULL_BRAKING;
  }

  /**
   * The gap that a follower needs to a car that cuts in now, if it speeds up as hard as it may
   * until the radar has reported that car, and brakes fully a little later.
   */
  static double gapNeeded(FollowerDrive drive, double leadSpeed) {
    int unseen = 0;
    while (drive.scenario.at(drive.step() + unseen).errors().radarAge() > unseen) {
      unseen++;
    }
    int steps = unseen + GRACE + FollowerDrive.DELAY;
    return gapLost(drive, leadSpeed, steps, ahead -> FollowerDrive.MAX_ACCELERATION);
  }

  /**
   * The most that the gap shrinks, if those demands act for so many steps and then full braking.
   */
  private static double gapLost(
      FollowerDrive drive, double leadSpeed, int steps, IntToDoubleFunction demands) {
    double speed = drive.lane.speed;
    double lost = 0;
    double most = 0;
    for (int ahead = 0; ahead < steps || speed > 0; ahead++) {
      Moment moment = drive.scenario.at(drive.step() + ahead);
      double demand = ahead < steps ? demands.applyAsDouble(ahead) : FollowerDrive.FULL_BRAKING;
      speed = FollowerDrive.nextSpeed(speed, demand, moment);
      leadSpeed = moment.nextLeadSpeed(leadSpeed);
      lost += (speed - leadSpeed) * Scenario.STEP;
      most = Math.max(most, lost);
    }
    return most;
  }
}
