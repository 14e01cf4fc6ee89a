package dev.verge.engine.threevalued;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.RobustnessBits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tracks of one formula in normal form, under one reading of missing data. */
public class TrackNetwork implements Stateful {
  private static final int TIDY_EVERY = 32;

  /** What became of a sample that it was offered. */
  public enum Offer {
    /** It changes nothing. */
    REPEATED,
    /** It makes nothing certainly false, but may change other answers. */
    DEFERRED,
    /** It must be added. */
    REFUSED
  }

  private final SampleTimeline timeline;
  private final LeafTracks leaves;
  private final TruthTrack[] operators;
  private final TruthTrack root;
  private final @Nullable CompactionSchedule backlog;
  private final FailureWatch watch = new FailureWatch();
  private long tidyAt;

  /** On samples. */
  public TrackNetwork(NetworkTemplate outline) {
    this(outline, false);
  }

  /**
   * In dense time, times are the positions of a {@link DenseTimeline}, and a subclass sets the
   * leaves.
   */
  protected TrackNetwork(NetworkTemplate outline, boolean dense) {
    timeline = dense ? new DenseTimeline() : new SampleTimeline();
    List<LeafTrack> allLeaves = new ArrayList<>();
    List<TruthTrack> allOperators = new ArrayList<>();
    root = outline.track(timeline, allLeaves, allOperators);
    leaves = new LeafTracks(timeline, allLeaves);
    operators = allOperators.toArray(new TruthTrack[0]);
    backlog = CompactionSchedule.of(timeline, operators);
  }

  /** The whole formula's track. */
  public TruthTrack root() {
    return root;
  }

  /** Whether {@link AssumedFuture#WITNESSED} can differ from {@link AssumedFuture#NONE}. */
  public boolean awaitsWitnesses() {
    return root.awaitsWitnesses;
  }

  /** How many samples there have been. */
  public long samples() {
    return timeline.samples();
  }

  /** How many positions there are. */
  public long size() {
    return timeline.size();
  }

  /** The time of a position that {@link #keepOnly} was asked to keep. */
  public long time(long position) {
    return timeline.time(position);
  }

  /** The first position with at least that time, if none so late has been forgotten. */
  public long reaching(long time) {
    return timeline.reaching(time);
  }

  /** Whether positions stand for all instants, and not for samples. */
  public boolean isDense() {
    return timeline.isDense();
  }

  /** Whether two readings of a sample differ in a truth that this network reads. */
  public boolean tellsApart(long[] lower, long[] upper) {
    return RobustnessBits.mayDiffer(lower, upper) && leaves.tellApart(lower, upper);
  }

  /** Adds a sample, with the keys of propositional formulas by slot. */
  public void add(long time, long closed, long[] keys) {
    leaves.add(time, keys);
    close(closed);
  }

  /** Notes that no further sample will have a time up to this one. */
  public void advance(long closed) {
    leaves.rouse();
    close(closed);
  }

  /** Sets the truth of a slot at the positions before one that have none yet. */
  protected final void settle(int slot, boolean value, long end) {
    leaves.set(slot, value, end);
  }

  /** Ends the rest. It must come before a subclass sets the leaves. */
  protected final void rouse() {
    leaves.rouse();
  }

  /** Moves dense time on to a sample, which had these keys. */
  protected final void reach(long time, long[] keys) {
    timeline.add(time);
    leaves.note(keys);
    close(time);
  }

  /** Moves dense time on in silence. */
  protected final void pass(long time) {
    timeline.pass(time);
    close(time);
  }

  private void close(long closed) {
    timeline.closed = closed;
    timeline.version++;
    for (TruthTrack operator : operators) {
      operator.settle();
    }
  }

  /**
   * Lets {@link #repeat} take the next samples, for as long as they can make nothing certainly
   * false and change no truth on the samples so far; if {@code prompt}, nor make anything certain.
   */
  public void rest(boolean prompt) {
    if (timeline.closed == time(size() - 1)) {
      long until = TruthTrack.FOREVER;
      for (int index = 0; index < operators.length && until > timeline.closed; index++) {
        until = Math.min(until, operators[index].restsUntil(prompt));
      }
      leaves.restUntil(until);
    }
  }

  /**
   * While it rests, takes a sample that is like the last by noting its time alone, and returns
   * true. It must then {@link #catchUp} before it is asked anything.
   */
  public boolean repeat(long time, long closed, long[] keys) {
    return offer(time, closed, keys, false) == Offer.REPEATED;
  }

  /**
   * Lets {@link #offer} put off the next samples, for as long as they can make nothing certainly
   * false.
   */
  public void allowDeferring() {
    watch.begin(timeline.closed);
    long watched = root.watch(watch);
    leaves.deferUntil(watch.deadline(), watched);
  }

  /** Like {@link #repeat}, but it may also take a sample that is unlike the last. */
  public Offer offer(long time, long closed, long[] keys, boolean mayDefer) {
    return closed == time ? leaves.offer(time, keys, mayDefer) : Offer.REFUSED;
  }

  /** No further sample will have a time up to this one. */
  public long closed() {
    return timeline.closed;
  }

  /** Works in the samples that were only noted. */
  public void catchUp() {
    if (leaves.catchUp()) {
      close(timeline.closed);
    }
  }

  /**
   * Says that only the root's positions {@code from} to {@code to} will be asked about from now on,
   * and only the times from {@code timesFrom} on. The rest is forgotten from time to time.
   */
  public void keepOnly(long from, long to, long timesFrom) {
    if (samples() >= tidyAt) {
      tidyAt = samples() + TIDY_EVERY;
      timeline.dropBefore(Math.min(Math.min(timesFrom, size() - 1), root.keepOnly(from, to)));
    }
  }

  /**
   * Every so many samples, archives what has been unsettled since the last time, so that an
   * operator with no deadline holds no history. Returns whether it has just done so.
   */
  public boolean merge(long period) {
    return backlog != null && backlog.merge(period);
  }

  /** Straight after a merge, puts those of the root's positions that are open into arrears. */
  public void defer(long from, long to) {
    for (long at = from; at < to; ) {
      long next = Math.min(to, root.conditionEnd(at));
      if (root.condition(at) > MonotoneBdds.TRUE) {
        mergedObligations().add(root.condition(at), at, next, timeline);
      }
      at = next;
    }
  }

  /** As {@link CompactionSchedule#epoch}. */
  long epoch() {
    return backlog == null ? -1 : backlog.epoch();
  }

  public MergedObligations mergedObligations() {
    return backlog == null ? MergedObligations.NONE : backlog.mergedObligations();
  }

  @Override
  public void transfer(StateChannel channel) {
    timeline.transfer(channel);
    tidyAt = channel.pass(tidyAt);
    leaves.transfer(channel);
    for (TruthTrack operator : operators) {
      operator.transfer(channel);
    }
    if (backlog != null) {
      backlog.transfer(channel);
    }
  }
}
