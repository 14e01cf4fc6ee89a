package dev.verge.logs;

/** How a log writes its times, and so how to show them to its user. */
public enum TimeStyle {
  /** The log has no times: its samples are numbered 0, 1, 2, ..., a second apart. */
  INDEX,
  /** Plain seconds. */
  SECONDS,
  /** Times of day, counted from the midnight before the first sample. */
  CLOCK,
  /** Dates, counted from the start of 1970 in UTC. */
  DATE
}
