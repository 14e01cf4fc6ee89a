package dev.verge.experiments.cruise;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One drive, the same for every policy. Both cars start at rest. The leader speeds up, brakes to a
 * stop, waits and drives off again. Units are SI.
 *
 * @param setSpeed the speed that the follower's cruise control is set to
 * @param moments what each step brings
 */
record Scenario(double gap, double setSpeed, List<Moment> moments) {
  /** Seconds a step. */
  static final double STEP = 0.1;

  static final int STEPS_A_SECOND = 10;
  static final int STEPS = 90 * STEPS_A_SECOND;
  static final double GRIP_NOISE = 0.1;

  /**
   * One step.
   *
   * @param traction the most that tyres can speed a car up or slow it down
   * @param grip the follower's noisy estimate of the road's friction
   * @param leadSpeed the first leader's speed at the end of the step
   */
  record Moment(
      RoadIndex road,
      double traction,
      double grip,
      double leadSpeed,
      SensorErrors errors,
      @Nullable CutIn cutIn) {
    /** The next speed of the car ahead. One that has cut in speeds up to match the first leader. */
    double nextLeadSpeed(double speed) {
      return Math.min(leadSpeed, LeaderScript.spedUp(speed, traction));
    }
  }

  /**
   * How many steps old the readings are, and how far off. The radar measures the car ahead.
   *
   * @param radarNoise the standard deviation of the error in the leader's speed
   */
  record SensorErrors(
      int radarAge, double gap, double leadSpeed, double radarNoise, int speedAge, double speed) {
    static final SensorErrors NONE = new SensorErrors(0, 0, 0, 0, 0, 0);
  }

  /**
   * A car that enters the gap, if there is room.
   *
   * @param share its speed, as a share of the leader's
   * @param spare the metres that are left if the follower then brakes fully and in good time
   */
  record CutIn(double share, double spare) {}

  /** What every setting chooses first. */
  record Outline(double gap, double setSpeed, LeaderScript leader) {
    /** Takes a function that picks a number between two others. */
    static Outline of(DoubleBinaryOperator between) {
      return new Outline(
          between.applyAsDouble(20, 200), between.applyAsDouble(20, 33), new LeaderScript(between));
    }
  }

  /**
   * Draws a scenario with exact sensors. Consecutive seeds start on the five roads in turn.
   *
   * @param change the chance that the road gets a level worse in a second, and that it gets better
   */
  static Scenario draw(long seed, double change) {
    SplittableRandom random = new SplittableRandom(seed);
    Outline outline = Outline.of(random::nextDouble);
    List<Moment> moments = new ArrayList<>();
    RoadIndex road = RoadIndex.ofLevel(1 + Math.floorMod(seed, RoadIndex.values().length));
    for (int step = 0; step < STEPS; step++) {
      if (step > 0 && step % STEPS_A_SECOND == 0) {
        double luck = random.nextDouble();
        road = RoadIndex.ofLevel(road.level() + (luck < change ? 1 : luck < 2 * change ? -1 : 0));
      }
      double grip = random.nextGaussian(road.mu, GRIP_NOISE);
      double speed = outline.leader.next(step * STEP, road.traction());
      moments.add(new Moment(road, road.traction(), grip, speed, SensorErrors.NONE, null));
    }
    return new Scenario(outline.gap, outline.setSpeed, List.copyOf(moments));
  }

  /** The road that it starts on. */
  RoadIndex road() {
    return moments.getFirst().road();
  }

  /** What a step brings. After the end, things stay as they last were. */
  Moment at(int step) {
    return moments.get(Math.min(step, moments.size() - 1));
  }
}
