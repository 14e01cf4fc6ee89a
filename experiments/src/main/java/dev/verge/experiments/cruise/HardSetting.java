package dev.verge.experiments.cruise;

import dev.verge.experiments.cruise.Scenario.CutIn;
import dev.verge.experiments.cruise.Scenario.Moment;
import dev.verge.experiments.cruise.Scenario.SensorErrors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.SplittableRandom;

/**
 * Scenarios with noisy and late readings, radar dropouts, cut-ins, and a road that does not follow
 * the monitors' model. Each is a point of the unit cube, with a coordinate for each range below, so
 * random draws and the optimiser search the same space. A seed gives the sensors' noise.
 */
final class HardSetting {
  private static final int ROAD_CHANGES = 6;
  private static final int DROPOUTS = 6;
  private static final int CUT_INS = 3;

  /** Six for the outline; the first road, the friction and the latency; and the events. */
  static final int DIMENSIONS = 6 + 3 + 2 * ROAD_CHANGES + 2 * DROPOUTS + 3 * CUT_INS;

  /** Standard deviations, in m and m/s. */
  private static final double GAP_NOISE = 0.5;

  private static final double LEAD_SPEED_NOISE = 0.2;
  private static final double SPEED_NOISE = 0.05;

  private final PrimitiveIterator.OfDouble coordinates;

  private HardSetting(double[] point) {
    coordinates = Arrays.stream(point).iterator();
  }

  /** Draws a scenario. Consecutive seeds start on the five roads in turn. */
  static Scenario draw(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] point = random.doubles(DIMENSIONS).toArray();
    int roads = RoadIndex.values().length;
    point[0] = (Math.floorMod(seed, roads) + 0.5) / roads;
    return at(point, random.nextLong());
  }

  static Scenario at(double[] point, long noiseSeed) {
    return new HardSetting(point).scenario(new SplittableRandom(noiseSeed));
  }

  /** Moves a point so that each car that cuts in leaves the most room. */
  static void widenCutIns(double[] point) {
    for (int cutIn = 0; cutIn < CUT_INS; cutIn++) {
      point[DIMENSIONS - 1 - 3 * cutIn] = 1;
    }
  }

  private Scenario scenario(SplittableRandom noise) {
    RoadIndex[] roads = roads();
    Scenario.Outline outline = Scenario.Outline.of(this::between);
    double friction = between(0.9, 1.1);
    int latency = whole(1, 3);
    boolean[] silent = dropouts();
    Map<Integer, CutIn> cutIns = cutIns();

    List<Moment> moments = new ArrayList<>();
    SensorErrors errors = SensorErrors.NONE;
    for (int step = 0; step < Scenario.STEPS; step++) {
      errors =
          new SensorErrors(
              silent[step] ? errors.radarAge() + 1 : latency,
              silent[step] ? errors.gap() : noise.nextGaussian(0, GAP_NOISE),
              silent[step] ? errors.leadSpeed() : noise.nextGaussian(0, LEAD_SPEED_NOISE),
              LEAD_SPEED_NOISE,
              1,
              noise.nextGaussian(0, SPEED_NOISE));
      RoadIndex road = roads[step];
      double traction = friction * road.traction();
      double grip = noise.nextGaussian(friction * road.mu, Scenario.GRIP_NOISE);
      double speed = outline.leader().next(step * Scenario.STEP, traction);
      moments.add(new Moment(road, traction, grip, speed, errors, cutIns.get(step)));
    }
    return new Scenario(outline.gap(), outline.setSpeed(), List.copyOf(moments));
  }

  /** The road jumps by up to two levels, at any step, and then stays for 10 to 20 s. */
  private RoadIndex[] roads() {
    RoadIndex[] roads = new RoadIndex[Scenario.STEPS];
    RoadIndex road = RoadIndex.ofLevel(whole(1, RoadIndex.values().length));
    Arrays.fill(roads, road);
    int step = 0;
    for (int change = 0; change < ROAD_CHANGES; change++) {
      step = Math.min(roads.length, step + steps(10, 20));
      road = RoadIndex.ofLevel(road.level() + whole(-2, 2));
      Arrays.fill(roads, step, roads.length, road);
    }
    return roads;
  }

  /** One starts in each sixth of the drive. Two that meet make a longer one. */
  private boolean[] dropouts() {
    boolean[] silent = new boolean[Scenario.STEPS];
    int part = Scenario.STEPS / DROPOUTS;
    for (int start = 0; start < Scenario.STEPS; start += part) {
      int from = start + whole(0, part - 1);
      Arrays.fill(silent, from, Math.min(silent.length, from + steps(0.2, 1)), true);
    }
    return silent;
  }

  /** One comes in each third of the drive. They take the last coordinates. */
  private Map<Integer, CutIn> cutIns() {
    Map<Integer, CutIn> cutIns = new HashMap<>();
    int part = Scenario.STEPS / CUT_INS;
    for (int start = 0; start < Scenario.STEPS; start += part) {
      cutIns.put(start + whole(0, part - 1), new CutIn(between(0.7, 1), between(1, 10)));
    }
    return cutIns;
  }

  private double between(double low, double high) {
    return low + (high - low) * coordinates.nextDouble();
  }

  private int whole(int low, int high) {
    return Math.min(high, (int) Math.floor(between(low, high + 1)));
  }

  private int steps(double leastSeconds, double mostSeconds) {
    return (int) Math.round(between(leastSeconds, mostSeconds) * Scenario.STEPS_A_SECOND);
  }
}
