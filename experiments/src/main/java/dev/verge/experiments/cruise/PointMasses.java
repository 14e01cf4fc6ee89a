package dev.verge.experiments.cruise;

import java.util.List;

/** The built-in traffic: point masses, and a linear controller that keeps a constant headway. */
final class PointMasses implements TrafficSimulator {
  private static final double STANDSTILL_GAP = 3;
  private static final double GAP_GAIN = 0.2;
  private static final double SPEED_GAIN = 0.6;

  @Override
  public void start(List<TwoCarLane> lanes, double gap) {
    for (TwoCarLane lane : lanes) {
      lane.gap = gap;
      lane.speed = 0;
      lane.leadSpeed = 0;
    }
    step(lanes);
  }

  @Override
  public void step(List<TwoCarLane> lanes) {
    for (TwoCarLane lane : lanes) {
      lane.gap += (lane.leadSpeed - lane.speed) * Scenario.STEP;
    }
  }

  @Override
  public double following(TwoCarLane lane, SensorReadings readings) {
    return GAP_GAIN * (readings.gap() - STANDSTILL_GAP - HEADWAY * readings.speed())
        + SPEED_GAIN * (readings.leadSpeed() - readings.speed());
  }
}
