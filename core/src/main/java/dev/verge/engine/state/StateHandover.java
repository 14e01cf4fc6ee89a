package dev.verge.engine.state;

import dev.verge.VergeException;

/**
 * Copies state between the monitors of two plans that have the same shape, as a specification's
 * have before and after a rule of a library is corrected. Unlike a {@link StateCopy}, it checks
 * that shape.
 */
public final class StateHandover {
  private StateHandover() {}

  /**
   * Gives one run the state of another.
   *
   * @throws VergeException if their shapes differ; the target is then as it was
   */
  public static void copy(Stateful source, Stateful target) {
    StateChannel channel = new StateChannel(StateChannel.Purpose.HANDOVER);
    channel.save(source);
    Snapshot.restoreOrRefuse(
        channel,
        Snapshot.VERSION,
        channel.layout(),
        target,
        "the snapshot is of this specification, but was saved under a rule that has been"
            + " corrected since, and its state does not fit the corrected one");
  }
}
