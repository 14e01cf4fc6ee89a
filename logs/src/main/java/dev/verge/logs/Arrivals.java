package dev.verge.logs;

import dev.verge.Log;

/** One or more rows of a live stream. They never change, and may pass to another thread. */
public interface Arrivals {
  int size();

  /** A row's time in nanoseconds. */
  long time(int row);

  /** A row's value in the key column; empty if there is none. */
  String key(int row);

  /** Whether another row with the same key and time follows, so that the instant is not over. */
  boolean tied(int row);

  /** The values of the input at this position in {@link Request#inputs}. */
  Log.Column column(int input);
}
