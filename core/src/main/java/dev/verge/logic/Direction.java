package dev.verge.logic;

/** Which way a temporal operator looks. */
public enum Direction {
  FUTURE,
  PAST
}
