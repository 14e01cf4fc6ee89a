package dev.verge;

import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Judges one run, a sample at a time. Look up handles once; setting inputs, stepping and reading
 * verdicts then allocate nothing, once the windows have filled. A monitor is for one thread at a
 * time.
 *
 * <p>Each look-up by name throws {@link VergeException} if the specification has no such name.
 */
public interface Monitor {
  Input input(String name);

  Requirement requirement(String name);

  Output output(String name);

  /** Calls the handler, at the end of a step, each time that a rule raises the named action. */
  void onAction(String name, Consumer<Action> handler);

  /**
   * Calls the handler, at the end of a step or an advance, with the time of each entry into a
   * machine's state.
   */
  void onEnter(String machine, String state, LongConsumer handler);

  /**
   * Takes a sample of the inputs as they are set. A sample that is not later than the clock is
   * late: it is judged one nanosecond after it, and counted in the {@link #report}.
   *
   * @throws VergeException if the time is over 182 years from zero, or over 292 from the first
   *     sample's; the sample is then not taken
   */
  void step(long nanos);

  /** Like {@link #step}, for a sample that another at the same instant will follow. */
  void stepTied(long nanos);

  /** Lets time pass without a sample: windows close, timers fire and inputs expire. */
  void advance(long nanos);

  /**
   * Ends the run: listeners get the episodes still going on, and the robustness of the last
   * samples.
   */
  void finish();

  /** The clock: the time at which the last sample was judged, or that was advanced to. */
  long time();

  /** The run so far. A monitor keeps no history, so results have no episodes and no series. */
  Report report();

  /** Starts a new run. Handles and callbacks stay valid. */
  void reset();

  /**
   * The whole state of the run, as bytes that {@link #restore} takes in any process. Call it
   * between steps, not from a callback. Callbacks and context reports are no part of it.
   */
  byte[] snapshot();

  /**
   * Goes on from a snapshot, in place of this monitor's own run. Handles and callbacks stay valid.
   *
   * @throws VergeException if the snapshot is damaged, or is of another specification; the monitor
   *     is then as it was
   */
  void restore(byte[] snapshot);
}
