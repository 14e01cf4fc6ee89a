package dev.verge.engine.verdict;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.threevalued.AssumedFuture;
import dev.verge.engine.threevalued.NewlySettled;
import dev.verge.engine.threevalued.TrackNetwork;
import dev.verge.engine.threevalued.TruthInterval;
import dev.verge.engine.threevalued.TruthTrack;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Announces the episodes that lie behind an open obligation, before the positions are read in
 * order. In {@code G ((a -> F b) & x > 0)} one a may wait for ever, while x goes on failing. An
 * episode's start, or end, is announced once p is certainly true next to it, so that it can no
 * longer grow.
 */
final class EarlyEpisodes implements Stateful {
  /** How much of an episode the listeners have heard. */
  static final int NOTHING = 0;

  static final int START = 1;
  static final int END = 2;

  /** With so many waiting and no word of what is new, all are looked at once in so many samples. */
  private static final int MANY = 64;

  private static final long[] NONE = {};

  // Those that have been announced and not yet read, by their first position.
  private long[] starts = NONE;
  private long[] heard = NONE;
  private int size;

  /**
   * Announces what is new among the positions between two. The first of those is not settled.
   *
   * @param news where anything can be new; null if that is not known
   */
  void announce(
      TrackNetwork network,
      long from,
      long to,
      @Nullable NewlySettled news,
      EpisodeJoiner episodes) {
    if (news == null) {
      boolean all = size < MANY || network.samples() % MANY == 0;
      scan(network, from, all ? from : starts[size - 1], to, to, episodes);
      return;
    }
    for (long at = from; (at = news.next(at)) < to; at = news.end(at)) {
      scan(network, from, at, Math.min(to, news.end(at) + 1), to, episodes);
    }
  }

  /** Looks at the episodes that start from {@code at} to {@code until}, and at the one before. */
  private void scan(
      TrackNetwork network, long from, long at, long until, long to, EpisodeJoiner episodes) {
    TruthTrack body = network.root();
    int found = Arrays.binarySearch(starts, 0, size, at);
    int index = found < 0 ? ~found : found;
    if (index > 0 && heard[index - 1] == START) {
      announceEnd(
          network,
          index - 1,
          body.first(true, starts[index - 1], to, AssumedFuture.BEST),
          to,
          episodes);
    }
    while ((at = body.first(false, at, until, AssumedFuture.BEST)) < until) {
      while (index < size && starts[index] < at) {
        index++;
      }
      boolean known = index < size && starts[index] == at;
      if (!known && at > from && isCertainlyTrue(body, at - 1)) {
        known = true;
        insert(index, at);
        episodes.announceStart(network.time(at));
      }
      at = body.first(true, at, known ? to : until, AssumedFuture.BEST);
      if (known) {
        announceEnd(network, index, at, to, episodes);
      }
    }
  }

  private void announceEnd(
      TrackNetwork network, int index, long end, long to, EpisodeJoiner episodes) {
    if (heard[index] == START && end < to && isCertainlyTrue(network.root(), end)) {
      heard[index] = END;
      episodes.announceEnd(network.time(starts[index]), network.time(end - 1));
    }
  }

  private static boolean isCertainlyTrue(TruthTrack body, long position) {
    return TruthInterval.value(body.run(position, AssumedFuture.WORST));
  }

  private void insert(int index, long start) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size + 2);
      heard = Arrays.copyOf(heard, starts.length);
    }
    System.arraycopy(starts, index, starts, index + 1, size - index);
    System.arraycopy(heard, index, heard, index + 1, size++ - index);
    starts[index] = start;
    heard[index] = START;
  }

  /** How much has been heard of the episode that starts at a position. */
  int heardOf(long start) {
    int index = Arrays.binarySearch(starts, 0, size, start);
    return index < 0 ? NOTHING : (int) heard[index];
  }

  /** Forgets those that start before a position. */
  void dropBefore(long position) {
    int dropped = 0;
    while (dropped < size && starts[dropped] < position) {
      dropped++;
    }
    if (dropped > 0) {
      size -= dropped;
      System.arraycopy(starts, dropped, starts, 0, size);
      System.arraycopy(heard, dropped, heard, 0, size);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    size = channel.version() < 2 ? 0 : channel.passCount(size);
    if (size > 0) {
      starts = channel.pass(starts, size);
      heard = channel.pass(heard, size);
    }
  }
}
