package dev.verge.experiments.cruise;

import dev.verge.experiments.cruise.Scenario.CutIn;
import dev.verge.experiments.cruise.Scenario.Moment;
import dev.verge.experiments.cruise.Scenario.SensorErrors;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The follower in one scenario under one policy. A collision ends its drive. */
final class FollowerDrive {
  /** The cruise control's own limits, in m/s². */
  static final double MAX_ACCELERATION = 2;

  private static final double MAX_DECELERATION = 3.5;
  private static final double SPEED_GAIN = 0.4;

  /** A demand that is more than any road gives. */
  static final double FULL_BRAKING = -8;

  /** The steps that pass before a demand reaches the wheels. */
  static final int DELAY = 3;

  /** The metres that a car which cuts in takes up, with the room ahead of it. */
  private static final double CUT_IN_LENGTH = 7;

  final TwoCarLane lane = new TwoCarLane();
  final Scenario scenario;

  private final Supervisor supervisor;
  private final double[] gaps = new double[Scenario.STEPS];
  private final double[] speeds = new double[Scenario.STEPS];
  private final double[] leadSpeeds = new double[Scenario.STEPS];
  private final double[] demands = new double[Scenario.STEPS];
  private int step;
  private int overrides;
  private int cutIns;

  private FollowerDrive(Scenario scenario, Supervisor supervisor) {
    this.scenario = scenario;
    this.supervisor = supervisor;
  }

  /** Runs a scenario with a lane for each supervisor. */
  static List<FollowerDrive> run(
      Scenario scenario, List<Supervisor> supervisors, TrafficSimulator traffic)
      throws IOException {
    List<FollowerDrive> drives =
        supervisors.stream().map(supervisor -> new FollowerDrive(scenario, supervisor)).toList();
    List<TwoCarLane> lanes = drives.stream().map(drive -> drive.lane).toList();
    traffic.start(lanes, scenario.gap());
    for (Moment moment : scenario.moments()) {
      for (FollowerDrive drive : drives) {
        drive.steer(moment, traffic);
      }
      traffic.step(lanes);
    }
    return drives;
  }

  /** Notes where the cars are, and sets their speeds for a step. */
  private void steer(Moment moment, TrafficSimulator traffic) {
    if (collided()) {
      lane.speed = 0;
      lane.leadSpeed = 0;
      return;
    }
    if (moment.cutIn() != null) {
      admit(moment.cutIn());
    }
    gaps[step] = Math.max(0, lane.gap);
    speeds[step] = lane.speed;
    leadSpeeds[step] = lane.leadSpeed;

    SensorReadings readings = read(moment.errors());
    double cruising = SPEED_GAIN * (scenario.setSpeed() - readings.speed());
    double wanted = Math.min(traffic.following(lane, readings), cruising);
    double command = Math.clamp(wanted, -MAX_DECELERATION, MAX_ACCELERATION);
    demands[step] = Math.min(command, supervisor.limit(this, readings, command));
    overrides += demands[step] < command ? 1 : 0;
    lane.speed = nextSpeed(lane.speed, sent(DELAY), moment);
    lane.leadSpeed = moment.nextLeadSpeed(lane.leadSpeed);
    step++;
  }

  /** Lets the car in, as close as the follower can still answer, unless the gap is too short. */
  private void admit(CutIn cutIn) {
    double speed = cutIn.share() * lane.leadSpeed;
    double gap = BrakingOracle.gapNeeded(this, speed) + cutIn.spare();
    if (gap + CUT_IN_LENGTH <= lane.gap) {
      lane.gap = gap;
      lane.leadSpeed = speed;
      cutIns++;
    }
  }

  private SensorReadings read(SensorErrors errors) {
    int measured = Math.max(0, step - errors.radarAge());
    return new SensorReadings(
        gaps[measured] + errors.gap(),
        Math.max(0, speeds[Math.max(0, step - errors.speedAge())] + errors.speed()),
        Math.max(0, leadSpeeds[measured] + errors.leadSpeed()),
        errors.radarAge() * Scenario.STEP,
        errors.radarNoise());
  }

  static double nextSpeed(double speed, double demand, Moment moment) {
    double acceleration = Math.clamp(demand, -moment.traction(), moment.traction());
    return Math.max(0, speed + acceleration * Scenario.STEP);
  }

  /** The steps taken so far. */
  int step() {
    return step;
  }

  /** What the present step brings. */
  Moment moment() {
    return scenario.at(step);
  }

  /** The demand that was sent so many steps ago. */
  double sent(int ago) {
    return step < ago ? 0 : demands[step - ago];
  }

  boolean collided() {
    return step > 0 && gaps[step - 1] == 0;
  }

  /** The steps at which less was sent than the cruise control wanted. */
  int overrides() {
    return overrides;
  }

  /** The cars that found room to cut in. */
  int cutIns() {
    return cutIns;
  }

  /** The gap at each step. */
  double[] gaps() {
    return Arrays.copyOf(gaps, step);
  }

  double leastGap() {
    return Arrays.stream(gaps, 0, step).min().orElseThrow();
  }

  /** The follower's speed at each step. */
  double[] speeds() {
    return Arrays.copyOf(speeds, step);
  }
}
