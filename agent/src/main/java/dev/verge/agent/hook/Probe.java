package dev.verge.agent.hook;

import org.jspecify.annotations.Nullable;

/** A monitor, held by one thread from {@link Hooks#enter} to {@link #leave}. No method throws. */
public interface Probe {
  Probe set(double value, int binding);

  Probe set(long value, int binding);

  Probe set(@Nullable Object value, int binding);

  /** Lets go of the monitor, after taking a sample if the occasion calls for one. */
  void leave(int occasion);

  /** The values only prepare a later sample. */
  int QUIET = 0;

  /** A sample is taken if a value changed. */
  int WRITE = 1;

  /** A sample is taken. */
  int SAMPLE = 2;
}
