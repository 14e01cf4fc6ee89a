package dev.verge.experiments.cruise;

import java.io.IOException;
import java.util.List;

/** Moves cars, and supplies their cruise control. */
interface TrafficSimulator extends AutoCloseable {
  /** The seconds that the cruise control keeps behind its leader. */
  double HEADWAY = 1.5;

  /** Puts the two cars of each lane at rest, so far apart, and fills in the lanes. */
  void start(List<TwoCarLane> lanes, double gap) throws IOException;

  /** Moves the cars for one step at the speeds that the lanes give, and brings those up to date. */
  void step(List<TwoCarLane> lanes) throws IOException;

  /** The acceleration that the cruise control wants, in order to follow the leader. */
  double following(TwoCarLane lane, SensorReadings readings);

  @Override
  default void close() throws IOException {}
}
