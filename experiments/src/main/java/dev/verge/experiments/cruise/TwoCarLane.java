package dev.verge.experiments.cruise;

/** A leader and a follower by themselves on a straight lane. Units are SI. */
final class TwoCarLane {
  /** From the follower's front bumper to the leader's rear one. */
  double gap;

  double speed;
  double leadSpeed;

  /** The acceleration that SUMO's cruise control wants, which is fetched for all lanes at once. */
  double following;
}
