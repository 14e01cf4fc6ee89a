package dev.verge.engine.threevalued;

import java.util.ArrayList;
import java.util.List;

/**
 * The positions at which a formula's truth may have become certain since a mark. In {@code (a ->
 * F[0, 100s] b) & c} those are the newest, and the oldest, whose deadline has passed. The thousands
 * between them need no second look.
 *
 * <p>The formula is taken as junctions of parts. The positions are known only while each part
 * becomes certain in order, as a window over comparisons does.
 */
public final class NewlySettled {
  private final TrackNetwork network;
  private final TruthTrack root;
  private final List<TruthTrack> junctions = new ArrayList<>();
  private final List<TruthTrack> parts = new ArrayList<>();
  private boolean marked;
  private long epoch;

  public NewlySettled(TrackNetwork network) {
    this.network = network;
    root = network.root();
    collect(root);
  }

  private void collect(TruthTrack track) {
    if (track instanceof JunctionTrack junction) {
      junctions.add(junction);
      List.of(junction.operands).forEach(this::collect);
    } else {
      parts.add(track);
    }
  }

  /** Starts afresh from here, for the positions before one. */
  public void mark(long end) {
    marked = areInOrder(end);
    epoch = network.epoch();
    for (int index = 0; index < junctions.size(); index++) {
      junctions.get(index).marked = junctions.get(index).frontier();
    }
    for (int index = 0; index < parts.size(); index++) {
      parts.get(index).marked = parts.get(index).frontier();
    }
  }

  /** Whether the other methods tell of the positions from one to another. */
  public boolean isKnown(long from, long end) {
    for (int index = 0; marked && index < junctions.size(); index++) {
      marked = junctions.get(index).archived() <= next(from);
    }
    return marked && epoch == network.epoch() && areInOrder(end);
  }

  private boolean areInOrder(long end) {
    for (int index = 0; index < parts.size(); index++) {
      TruthTrack part = parts.get(index);
      if (part.first(false, part.frontier(), end, AssumedFuture.BEST) < end
          || part.first(true, part.frontier(), end, AssumedFuture.WORST) < end) {
        return false;
      }
    }
    return true;
  }

  /** The first of them from a position on; {@link TruthTrack#NOWHERE} if there is none. */
  public long next(long from) {
    long next = TruthTrack.NOWHERE;
    for (int index = 0; index < parts.size(); index++) {
      long start = Math.max(from, parts.get(index).marked);
      next = start < parts.get(index).frontier() ? Math.min(next, start) : next;
    }
    return next;
  }

  /** The end of a stretch of them that starts at a position. */
  public long end(long start) {
    long end = start;
    for (int index = 0; index < parts.size(); index++) {
      end = parts.get(index).marked <= start ? Math.max(end, parts.get(index).frontier()) : end;
    }
    return end;
  }

  /** How many of the positions from one to another have become certainly false. */
  public long failures(long from, long to) {
    long count = 0;
    for (long at = from; (at = next(at)) < to; ) {
      long end = Math.min(to, end(at));
      count += root.failures(at, end);
      while (at < end) {
        long before = root.runAtMark(at);
        long next = Math.min(end, TruthInterval.end(before));
        count -= TruthInterval.value(before) ? 0 : next - at;
        at = next;
      }
    }
    return count;
  }
}
