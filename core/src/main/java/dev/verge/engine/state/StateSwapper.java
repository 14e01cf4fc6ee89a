package dev.verge.engine.state;

/** Swaps the states of many runs in and out of one owner. */
public final class StateSwapper {
  /** One run's state while it is swapped out, in a single array. */
  public static final class Swapped {
    private long[] words = {};
    private int size;
    private int layout;

    public int words() {
      return size;
    }

    /** Reads a word of each cache line. The result means nothing. */
    public long prefetch() {
      long sum = 0;
      for (int at = 0; at < size; at += 8) {
        sum += words[at];
      }
      return sum;
    }
  }

  private final Stateful owner;
  private final long identity;
  private final StateChannel channel = new StateChannel(StateChannel.Purpose.SNAPSHOT);

  /** The identity is that of the owner's snapshots. */
  public StateSwapper(Stateful owner, long identity) {
    this.owner = owner;
    this.identity = identity;
  }

  /** Copies the owner's state over an earlier one. */
  public void save(Swapped state) {
    channel.save(owner);
    if (channel.size > state.words.length) {
      state.words = new long[channel.size + channel.size / 4];
    }
    System.arraycopy(channel.words, 0, state.words, 0, channel.size);
    state.size = channel.size;
    state.layout = channel.layout();
  }

  public void restore(Swapped state) {
    channel.load(state.words, state.size);
    channel.restore(owner, Snapshot.VERSION);
  }

  /** What the owner's snapshot was when it had a state. */
  public byte[] snapshot(Swapped state) {
    return Snapshot.encode(state.words, state.size, state.layout, identity);
  }
}
