package dev.verge.engine.threevalued;

import dev.verge.engine.state.StateChannel;
import org.jspecify.annotations.Nullable;

/**
 * A subformula's truth at each position. It is stored up to the last position that no future sample
 * can change, and evaluated on demand after that. Positions that stay open for long are compacted
 * by the {@link HistoryCompactor}.
 */
public abstract class TruthTrack extends SettledPrefix {
  /** A position after all others. */
  public static final long NOWHERE = Long.MAX_VALUE;

  // Answers of restsUntil.
  static final long FOREVER = Long.MAX_VALUE;
  static final long RESTLESS = Long.MIN_VALUE;

  private static final int OUTLOOKS = AssumedFuture.values().length;

  final SampleTimeline timeline;

  /** Nobody needs the positions from here on, so they are neither kept nor right. */
  private long limit = NOWHERE;

  private @Nullable CompactedHistory archive;

  /** The end of the archive; 0 if it is empty. */
  private long archived;

  /** Nobody needs the positions before this one, unless {@link #remembered}. */
  private long wanted;

  /** Whether its reader asks when it was last true or false, however long ago that was. */
  boolean remembered;

  /** Whether {@link AssumedFuture#WITNESSED} can make a difference to it. */
  boolean awaitsWitnesses;

  /** Whether it has a future operator. */
  boolean looksAhead;

  /** Whether it has one with no deadline. */
  boolean waitsForEver;

  /** The frontier at the last {@link NewlySettled#mark}. */
  long marked;

  /**
   * By outlook, the last probe's version, position and result, which stop nested operators from
   * repeating each other's. A leaf on samples never needs it.
   */
  private long @Nullable [] probed;

  /** By outlook; absent until a reader has gone back to a position before the last probe's. */
  private ProbeCache @Nullable [] older;

  TruthTrack(SampleTimeline timeline) {
    this.timeline = timeline;
  }

  /** The {@link TruthInterval} from an unsettled position. */
  abstract long probe(long at, AssumedFuture outlook);

  /**
   * Tells the operands what this track needs of them for its positions {@code from} to {@code to}.
   * Returns the first position whose time anything below still needs.
   */
  abstract long passOn(long from, long to);

  /**
   * Renews its archive, and extends it as far towards a position as its operands allow. They have
   * done so already.
   */
  abstract void archive(HistoryCompactor compactor, long goal);

  /**
   * The time before which more samples like the last change nothing, given that they change nothing
   * in its operands: each position keeps its truth, and new ones get the last one's. Unless {@code
   * prompt}, what would only become certainly true does not count.
   */
  long restsUntil(boolean prompt) {
    return FOREVER;
  }

  /**
   * The leaves that must stay true for no more of its positions to become certainly false, as bits;
   * {@link FailureWatch#HOPELESS} if no such leaves are known. It also tells of its deadlines.
   */
  abstract long watch(FailureWatch watch);

  /** The {@link TruthInterval} from a position under the best future, as it was at the mark. */
  long runAtMark(long at) {
    if (at >= marked) {
      return TruthInterval.of(true, NOWHERE);
    }
    long run = settledRun(at);
    return TruthInterval.of(TruthInterval.value(run), Math.min(marked, TruthInterval.end(run)));
  }

  /** Whether the newest position is settled, with that truth. */
  final boolean endsIn(boolean value) {
    return frontier() == timeline.size() && lastValue() == value;
  }

  /** The positions from the frontier to this one, if any, are archived. */
  public final long archived() {
    return archived;
  }

  /** The first position that is needed, and neither settled nor archived. */
  final long fresh() {
    long fresh = Math.max(frontier(), archived);
    return fresh < limit ? fresh : NOWHERE;
  }

  final long limit() {
    return limit;
  }

  /** The {@link TruthInterval} from a position that exists. */
  public final long run(long at, AssumedFuture outlook) {
    return at < frontier() ? settledRun(at) : unsettled(at, outlook);
  }

  private long unsettled(long at, AssumedFuture outlook) {
    if (archive != null && at < archived) {
      return archive.run(at, outlook);
    }
    if (at >= limit) {
      return TruthInterval.of(false, timeline.size());
    }
    if (probed == null) {
      probed = new long[3 * OUTLOOKS];
    }
    long[] last = probed;
    int slot = 3 * outlook.index;
    if (last[slot] != timeline.version
        || at < last[slot + 1]
        || at >= TruthInterval.end(last[slot + 2])) {
      if (older == null && last[slot] == timeline.version && at < last[slot + 1]) {
        older =
            new ProbeCache[] {
              new ProbeCache(), new ProbeCache(), new ProbeCache(), new ProbeCache()
            };
      }
      last[slot + 2] =
          older == null ? probe(at, outlook) : recall(older[outlook.index], at, outlook);
      last[slot + 1] = at;
      last[slot] = timeline.version;
    }
    return last[slot + 2];
  }

  private long recall(ProbeCache known, long at, AssumedFuture outlook) {
    long run = known.find(timeline.version, at);
    if (run == ProbeCache.UNKNOWN) {
      run = probe(at, outlook);
      known.add(at, run);
    }
    return run;
  }

  /**
   * The first position from {@code from} on and before {@code to} with that value; else {@code to}.
   */
  public final long first(boolean value, long from, long to, AssumedFuture outlook) {
    for (long at = from; at < to; ) {
      long run = run(at, outlook);
      if (TruthInterval.value(run) == value) {
        return at;
      }
      at = TruthInterval.end(run);
    }
    return to;
  }

  /** The last position from {@code from} on and before {@code to} with that value; else -1. */
  final long last(boolean value, long from, long to, AssumedFuture outlook) {
    long found = -1;
    long settled = Math.min(frontier(), to);
    for (long at = Math.max(from, settled); at < to; ) {
      long run = run(at, outlook);
      at = Math.min(to, TruthInterval.end(run));
      found = TruthInterval.value(run) == value ? at - 1 : found;
    }
    if (found < 0 && from < settled) {
      found = lastSettled(value, settled - 1);
    }
    return found >= from ? found : -1;
  }

  /** How many of the positions from one to another are certainly false. */
  public final long failures(long from, long to) {
    long count = 0;
    for (long at = from; at < to; ) {
      long next = Math.min(to, archived);
      if (archive != null && at >= frontier() && at < next) {
        count += archive.failures(at, next);
      } else {
        long run = run(at, AssumedFuture.BEST);
        next = Math.min(to, TruthInterval.end(run));
        count += TruthInterval.value(run) ? 0 : next - at;
      }
      at = next;
    }
    return count;
  }

  /** The condition of a position before {@link #fresh}. */
  final int condition(long at) {
    return archive != null && at >= frontier() && at < archived
        ? archive.condition(archive.indexOf(at))
        : MonotoneBdds.constant(TruthInterval.value(run(at, AssumedFuture.NONE)));
  }

  /** Up to where that condition is known to stay the same. */
  final long conditionEnd(long at) {
    return archive != null && at >= frontier() && at < archived
        ? archive.end(archive.indexOf(at))
        : TruthInterval.end(run(at, AssumedFuture.NONE));
  }

  /** Renews the archive's conditions, and drops those that nobody needs. */
  final void renew() {
    if (archive == null) {
      return;
    }
    if (frontier() >= Math.min(archived, limit)) {
      archive.clear();
      archived = 0;
    } else {
      archive.renew(remembered ? frontier() : Math.max(frontier(), wanted), wanted);
    }
  }

  /** Archives the positions from {@link #fresh} to another. */
  final void record(UnboundedTails unknowns, int condition, long end) {
    archive = archive == null ? new CompactedHistory(unknowns) : archive;
    archive.add(condition, end);
    archived = end;
  }

  /**
   * Moves the frontier over every position that no future can change. Operands have done so
   * already.
   */
  void settle() {
    while (frontier() < Math.min(limit, timeline.size())) {
      long run = run(frontier(), AssumedFuture.WORST);
      if (!TruthInterval.value(run)) {
        run = run(frontier(), AssumedFuture.BEST);
        if (TruthInterval.value(run)) {
          return;
        }
      }
      extend(TruthInterval.value(run), TruthInterval.end(run));
    }
  }

  /** Gives up on the positions before one, which nobody will ask about. */
  public final void skipTo(long position) {
    if (frontier() < Math.min(position, limit)) {
      extend(true, position);
      settle();
    }
  }

  final void extend(boolean value, long end) {
    append(value, Math.min(end, limit));
  }

  /**
   * Forgets all but the positions {@code from} to {@code to}, and the run just before them. Returns
   * the first position whose time is still needed.
   */
  final long keepOnly(long from, long to) {
    limit = Math.min(limit, to);
    forgetBefore(Math.max(0, Math.min(from, frontier()) - 1));
    wanted = from;
    return fresh() < limit ? passOn(fresh(), limit) : passOn(0, 0);
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    limit = channel.pass(limit);
    wanted = channel.pass(wanted);
  }

  /** Passes what only a network with unknowns has. */
  void transferArchive(StateChannel channel, UnboundedTails unknowns) {
    archived = channel.pass(archived);
    if (archived > 0) {
      archive = archive == null ? new CompactedHistory(unknowns) : archive;
      archive.transfer(channel);
    } else if (archive != null) {
      archive.clear();
    }
  }

  void dropArchive() {
    archive = null;
    archived = 0;
  }
}
