package dev.verge.experiments.cruise;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Traffic in the SUMO simulator, with its car-following model {@code ACC} as the cruise control.
 * SUMO knows nothing of grip and would brake as hard as it likes, so the model is asked for the
 * speed that it wants, and each car is then given the speed that its tyres allow.
 */
final class SumoTraffic implements TrafficSimulator {
  private static final double CAR_LENGTH = 5;
  private static final double MIN_GAP = 2;
  private static final double DECELERATION = 3.5;
  private static final double START = 10;

  private final SumoProcess process;
  private final TraciClient traci;

  /** Starts SUMO on a road with so many lanes. */
  SumoTraffic(Path folder, int lanes) throws IOException {
    process =
        new SumoProcess(
            folder,
            "<nodes><node id='west' x='0' y='0'/><node id='east' x='5000' y='0'/></nodes>",
            "<edges><edge id='road' from='west' to='east' numLanes='%s' speed='50'/></edges>"
                .formatted(lanes),
            routes(lanes));
    traci = new TraciClient(process.connect());
    traci.step();
    for (int lane = 0; lane < lanes; lane++) {
      for (String car : List.of(leader(lane), follower(lane))) {
        traci.set(car, TraciClient.SPEED_MODE, 0);
        traci.set(car, TraciClient.LANE_CHANGE_MODE, 0);
      }
    }
  }

  private static String routes(int lanes) {
    String vehicles =
        IntStream.range(0, lanes)
            .mapToObj(
                lane ->
                    vehicle(leader(lane), lane, 10 * START) + vehicle(follower(lane), lane, START))
            .collect(Collectors.joining());
    return """
    <routes>
      <vType id='car' carFollowModel='ACC' length='%s' minGap='%s' tau='%s' accel='2'
             decel='%s' speedDev='0'/>
      <route id='ahead' edges='road'/>
    %s</routes>
    """
        .formatted(CAR_LENGTH, MIN_GAP, HEADWAY, DECELERATION, vehicles);
  }

  private static String vehicle(String name, int lane, double position) {
    return "  <vehicle id='%s' type='car' route='ahead' depart='0' departLane='%s' departPos='%s'/>\n"
        .formatted(name, lane, position);
  }

  @Override
  public void start(List<TwoCarLane> lanes, double gap) throws IOException {
    for (int index = 0; index < lanes.size(); index++) {
      traci.set(leader(index), TraciClient.MOVE_TO, "road_" + index, START + gap + CAR_LENGTH);
      traci.set(follower(index), TraciClient.MOVE_TO, "road_" + index, START);
      lanes.get(index).speed = 0;
      lanes.get(index).leadSpeed = 0;
    }
    step(lanes);
  }

  @Override
  public void step(List<TwoCarLane> lanes) throws IOException {
    for (int index = 0; index < lanes.size(); index++) {
      traci.set(leader(index), TraciClient.SPEED, lanes.get(index).leadSpeed);
      traci.set(follower(index), TraciClient.SPEED, lanes.get(index).speed);
    }
    traci.step();
    measure(lanes);
    follow(lanes);
  }

  private void measure(List<TwoCarLane> lanes) throws IOException {
    for (int index = 0; index < lanes.size(); index++) {
      for (int variable : List.of(TraciClient.LANE_POSITION, TraciClient.SPEED)) {
        traci.ask(leader(index), variable);
        traci.ask(follower(index), variable);
      }
    }
    Deque<Double> answers = traci.send();
    for (TwoCarLane lane : lanes) {
      lane.gap = answers.remove() - CAR_LENGTH - answers.remove();
      lane.leadSpeed = answers.remove();
      lane.speed = answers.remove();
    }
  }

  private void follow(List<TwoCarLane> lanes) throws IOException {
    for (int index = 0; index < lanes.size(); index++) {
      TwoCarLane lane = lanes.get(index);
      traci.ask(
          follower(index),
          TraciClient.FOLLOW_SPEED,
          lane.speed,
          lane.gap - MIN_GAP,
          lane.leadSpeed,
          DECELERATION,
          leader(index));
    }
    Deque<Double> answers = traci.send();
    for (TwoCarLane lane : lanes) {
      lane.following = (answers.remove() - lane.speed) / Scenario.STEP;
    }
  }

  @Override
  public double following(TwoCarLane lane, SensorReadings readings) {
    return lane.following;
  }

  private static String leader(int lane) {
    return "leader" + lane;
  }

  private static String follower(int lane) {
    return "follower" + lane;
  }

  @Override
  public void close() throws IOException {
    try (process) {
      traci.close();
    }
  }
}
