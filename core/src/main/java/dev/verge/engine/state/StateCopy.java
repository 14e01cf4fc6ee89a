package dev.verge.engine.state;

/** A copy of some state, which can be put back, or into anything of the same structure. */
public final class StateCopy {
  private final StateChannel channel = new StateChannel(StateChannel.Purpose.COPY);

  private StateCopy() {}

  public static StateCopy of(Stateful source) {
    return new StateCopy().retake(source);
  }

  /** Becomes a copy of some other state, in the room that it has. */
  public StateCopy retake(Stateful source) {
    channel.save(source);
    return this;
  }

  public void restore(Stateful target) {
    channel.reader().restore(target, Snapshot.VERSION);
  }

  /** As {@link #restore} with no allocation, for a copy that only one thread uses. */
  public void restoreUnshared(Stateful target) {
    channel.restore(target, Snapshot.VERSION);
  }
}
