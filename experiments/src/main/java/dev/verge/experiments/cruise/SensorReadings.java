package dev.verge.experiments.cruise;

/**
 * What the follower's sensors say at a step. In a dropout the radar repeats its last values.
 *
 * @param radarAge the seconds since the gap and the leader's speed were measured
 * @param radarNoise the standard deviation that the radar states for the leader's speed
 */
record SensorReadings(
    double gap, double speed, double leadSpeed, double radarAge, double radarNoise) {}
