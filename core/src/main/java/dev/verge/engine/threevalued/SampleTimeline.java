package dev.verge.engine.threevalued;

import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;

/** The recent samples' times. A position is the number of samples before one. */
class SampleTimeline implements Stateful {
  private final LongQueue times = new LongQueue();

  /** No further sample will have a time up to this one. */
  long closed;

  /** Changes whenever an answer about unsettled positions may. */
  long version;

  /** Whether it is a {@link DenseTimeline}. */
  boolean isDense() {
    return false;
  }

  long samples() {
    return times.end();
  }

  long size() {
    return times.end();
  }

  long time(long position) {
    return times.get(position);
  }

  /** The first position with at least that time, among those kept; else the size. */
  long reaching(long time) {
    return times.search(time);
  }

  /** The same, and quicker if it is a guess or just after that. */
  long reaching(long time, long guess) {
    return times.search(time, guess);
  }

  void add(long time) {
    times.add(time);
  }

  /** Time passes without a sample. */
  void pass(long time) {}

  void dropBefore(long position) {
    times.dropBefore(position);
  }

  @Override
  public void transfer(StateChannel channel) {
    times.transfer(channel);
    closed = channel.pass(closed);
    version++;
  }
}
