package dev.verge.truth;

import dev.verge.state.Channel;
import dev.verge.state.LongQueue;
import dev.verge.state.Stateful;

/** A formula's truth at each position: settled up to a frontier, and probed beyond it. */
public abstract class Track implements Stateful {
  /** A position after all others. */
  public static final long NOWHERE = Long.MAX_VALUE;

  private static final int OUTLOOKS = Outlook.values().length;

  final Timeline timeline;

  /** Where each settled run starts. Runs alternate, and those with an odd index are true. */
  private final LongQueue starts = new LongQueue();

  private long frontier;

  /** Nobody needs the positions from here on, so they are neither kept nor right. */
  private long limit = NOWHERE;

  // The last probe under each outlook, which stops nested operators from repeating each other's.
  private final long[] probedVersion = new long[OUTLOOKS];
  private final long[] probedAt = new long[OUTLOOKS];
  private final long[] probed = new long[OUTLOOKS];

  Track(Timeline timeline) {
    this.timeline = timeline;
    starts.add(0);
  }

  /** The {@link Run} from an unsettled position. */
  abstract long probe(long at, Outlook outlook);

  /**
   * Tells the operands what this track needs of them for its positions {@code from} to {@code to}.
   * Returns the first position whose time anything below still needs.
   */
  abstract long passOn(long from, long to);

  /** The positions before this one are settled. */
  public final long frontier() {
    return frontier;
  }

  final long limit() {
    return limit;
  }

  /** The {@link Run} from a position that exists. */
  public final long run(long at, Outlook outlook) {
    if (at < frontier) {
      long index = indexOf(at);
      return Run.of((index & 1) == 1, index + 1 < starts.end() ? starts.get(index + 1) : frontier);
    }
    if (at >= limit) {
      return Run.of(false, timeline.size());
    }
    int slot = outlook == Outlook.WORST ? 0 : outlook == Outlook.NONE ? 1 : 2;
    if (probedVersion[slot] != timeline.version
        || at < probedAt[slot]
        || at >= Run.end(probed[slot])) {
      probed[slot] = probe(at, outlook);
      probedAt[slot] = at;
      probedVersion[slot] = timeline.version;
    }
    return probed[slot];
  }

  /**
   * The first position from {@code from} on and before {@code to} with that value; else {@code to}.
   */
  public final long first(boolean value, long from, long to, Outlook outlook) {
    for (long at = from; at < to; ) {
      long run = run(at, outlook);
      if (Run.value(run) == value) {
        return at;
      }
      at = Run.end(run);
    }
    return to;
  }

  /** The last position from {@code from} on and before {@code to} with that value; else -1. */
  final long last(boolean value, long from, long to, Outlook outlook) {
    long found = -1;
    long settled = Math.min(frontier, to);
    for (long at = Math.max(from, settled); at < to; ) {
      long run = run(at, outlook);
      at = Math.min(to, Run.end(run));
      found = Run.value(run) == value ? at - 1 : found;
    }
    if (found < 0 && from < settled) {
      long index = indexOf(settled - 1);
      found = ((index & 1) == 1) == value ? settled - 1 : starts.get(index) - 1;
    }
    return found >= from ? found : -1;
  }

  private long indexOf(long position) {
    return starts.search(position + 1) - 1;
  }

  /**
   * Moves the frontier over every position that no future can change. Operands have done so
   * already.
   */
  void settle() {
    while (frontier < Math.min(limit, timeline.size())) {
      long run = run(frontier, Outlook.WORST);
      if (!Run.value(run)) {
        run = run(frontier, Outlook.BEST);
        if (Run.value(run)) {
          return;
        }
      }
      extend(Run.value(run), Run.end(run));
    }
  }

  final void extend(boolean value, long end) {
    if (((starts.end() & 1) == 0) != value) {
      starts.add(frontier);
    }
    frontier = Math.min(end, limit);
  }

  /**
   * Forgets all but the positions {@code from} to {@code to}, and the run just before them. Returns
   * the first position whose time is still needed.
   */
  final long keepOnly(long from, long to) {
    limit = Math.min(limit, to);
    starts.dropBefore(indexOf(Math.max(0, Math.min(from, frontier) - 1)));
    return frontier < limit ? passOn(frontier, limit) : passOn(0, 0);
  }

  @Override
  public void transfer(Channel channel) {
    starts.transfer(channel);
    frontier = channel.pass(frontier);
    limit = channel.pass(limit);
  }
}
