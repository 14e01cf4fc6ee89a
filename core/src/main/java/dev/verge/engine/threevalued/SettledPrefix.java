package dev.verge.engine.threevalued;

import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;

/** The part of a {@link TruthTrack} that no future can change, as runs. */
abstract class SettledPrefix implements Stateful {
  /** Where each run starts. Runs alternate, and those with an odd index are true. */
  private final LongQueue starts = new LongQueue();

  private long lastStart;
  private long frontier;

  /** What the last search found. */
  private long guess;

  SettledPrefix() {
    starts.add(0);
  }

  /** The positions before this one are settled. */
  public long frontier() {
    return frontier;
  }

  /** The truth of the last settled position. */
  final boolean lastValue() {
    return (starts.end() & 1) == 0;
  }

  /** The {@link TruthInterval} from a settled position. */
  final long settledRun(long at) {
    if (at >= lastStart) {
      return TruthInterval.of(lastValue(), frontier);
    }
    long index = indexOf(at);
    return TruthInterval.of((index & 1) == 1, starts.get(index + 1));
  }

  /** The last position up to a settled one with that value; else -1. */
  final long lastSettled(boolean value, long at) {
    long index = indexOf(at);
    return ((index & 1) == 1) == value ? at : starts.get(index) - 1;
  }

  private long indexOf(long position) {
    if (position >= lastStart) {
      return starts.end() - 1;
    }
    guess = starts.search(position + 1, guess);
    return guess - 1;
  }

  /** Settles the positions before one. */
  final void append(boolean value, long end) {
    if (lastValue() != value) {
      starts.add(frontier);
      lastStart = frontier;
    }
    frontier = end;
  }

  /** Forgets the runs before the one that has a position. */
  final void forgetBefore(long position) {
    starts.dropBefore(indexOf(position));
  }

  @Override
  public void transfer(StateChannel channel) {
    starts.transfer(channel);
    lastStart = starts.last();
    frontier = channel.pass(frontier);
  }
}
