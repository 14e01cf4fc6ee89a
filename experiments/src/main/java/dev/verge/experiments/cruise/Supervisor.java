package dev.verge.experiments.cruise;

/** Watches over the cruise control during one drive. */
interface Supervisor {
  /** The greatest acceleration that it allows at this step, where the cruise control wants one. */
  double limit(FollowerDrive drive, SensorReadings readings, double command);
}
