package dev.verge.engine.verdict;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.state.LowerUpperPair;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.threevalued.TrackNetwork;
import dev.verge.engine.threevalued.TrackNetwork.Offer;
import dev.verge.engine.threevalued.TruthTrack;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Window;
import dev.verge.plan.CompiledRequirement.Invariant;
import dev.verge.plan.Horizon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code G p} where p looks ahead, so that each sample raises an obligation that later ones settle.
 */
final class ObligationTracker extends VerdictTracker {
  static final int UNGUARDED = -1;

  private final Window window;
  private final Formula body;
  private final int guard;
  private final LowerUpperPair<OpenObligations> readings;
  private final TrackNetwork worstNetwork;
  private final EpisodeJoiner episodes = new EpisodeJoiner();

  /** For a bounded response, the samples that came while it was {@link #idle}; else null. */
  private final @Nullable WaitingSamples waiting;

  private final WaitingSamples.Receiver receiver = (time, keys) -> show(time, time, keys, keys);

  private long start;

  /** The positions in the window; {@link TruthTrack#NOWHERE} until they are known. */
  private long first = TruthTrack.NOWHERE;

  private long end = TruthTrack.NOWHERE;
  private boolean undecided;

  /** Whether a sample can be left out if its guard holds. */
  private boolean idle;

  /** Whether a sample that the networks take needs no other work. */
  private boolean mayDefer;

  /** Whether it has put off a sample since the last review. */
  private boolean deferred;

  /**
   * {@code guard} is the slot of a condition that makes p true by itself, where p does not look
   * back; else {@link #UNGUARDED}.
   */
  ObligationTracker(
      Invariant invariant,
      int guard,
      Optional<WaitingSamples.Response> response,
      Supplier<TrackNetwork> networks,
      DetailRetention recall) {
    waiting = response.map(WaitingSamples::new).orElse(null);
    window = invariant.window();
    body = invariant.body();
    this.guard = window.isBounded() ? UNGUARDED : guard;
    readings = new LowerUpperPair<>(() -> new OpenObligations(networks.get(), recall));
    worstNetwork = readings.lower().network;
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    if (!waits(time, closed, lower, upper)) {
      judge(time, closed, lower, upper);
    }
  }

  @Override
  public boolean take(long time, long closed, long[] lower, long[] upper) {
    if (idle) {
      boolean waited = isWaiting();
      if (waits(time, closed, lower, upper)) {
        // If the guard holds, the caller has not yet learnt that it need not call.
        return waited != isWaiting() || (!waited && RobustnessBits.isTrue(lower[guard]));
      }
    } else if (mayDefer && (readings.isForked() || !RobustnessBits.mayDiffer(lower, upper))) {
      Offer worst = worstNetwork.offer(time, closed, lower, true);
      Offer best =
          readings.isForked() ? readings.upper().network.offer(time, closed, upper, true) : worst;
      if (worst == Offer.REFUSED || best == Offer.REFUSED) {
        addRefused(
            time,
            closed,
            worst == Offer.REFUSED ? lower : null,
            best == Offer.REFUSED ? upper : null);
        return true;
      }
      boolean news = !deferred && (worst == Offer.DEFERRED || best == Offer.DEFERRED);
      deferred |= news;
      return news;
    }
    return judge(time, closed, lower, upper);
  }

  /** Reviews a sample that a network has refused. The values for one that has taken it are null. */
  private void addRefused(
      long time, long closed, long @Nullable [] lower, long @Nullable [] upper) {
    addOrCatchUp(worstNetwork, time, closed, lower);
    if (readings.isForked()) {
      addOrCatchUp(readings.upper().network, time, closed, upper);
    }
    review(time, closed, true, true);
  }

  private static void addOrCatchUp(
      TrackNetwork network, long time, long closed, long @Nullable [] keys) {
    if (keys == null) {
      network.advance(closed);
    } else {
      network.add(time, closed, keys);
    }
  }

  /** While it is idle, takes a sample that need not be shown to the networks, if this is one. */
  private boolean waits(long time, long closed, long[] lower, long[] upper) {
    return idle
        && ((!isWaiting() && RobustnessBits.isTrue(lower[guard]))
            || (waiting != null
                && end == TruthTrack.NOWHERE
                && !RobustnessBits.mayDiffer(lower, upper)
                && closed == time
                && waiting.offer(time, lower)));
  }

  private boolean isWaiting() {
    return waiting != null && !waiting.isEmpty();
  }

  private void catchUp() {
    if (waiting != null && !waiting.isEmpty()) {
      waiting.drain(receiver);
    }
    reviewDeferred();
  }

  private void reviewDeferred() {
    if (deferred) {
      long closed = worstNetwork.closed();
      addRefused(closed, closed, null, null);
    }
  }

  /** Shows the networks a sample, after all that were put off. Returns whether anything changed. */
  private boolean judge(long time, long closed, long[] lower, long[] upper) {
    boolean behind = deferred || isWaiting();
    if (behind) {
      catchUp();
    }
    return show(time, closed, lower, upper) || behind;
  }

  private boolean show(long time, long closed, long[] lower, long[] upper) {
    TrackNetwork worst = worstNetwork;
    if (worst.size() == 0) {
      start = time;
    }
    boolean forked = readings.forkIf(worst.tellsApart(lower, upper));
    // Only a review finds that it is idle again, and later episodes of a freeze wait for that.
    boolean quiet = isBetweenEdges(time) && !undecided;
    boolean bestWorks = forked && add(readings.upper().network, quiet, time, closed, upper);
    boolean worstWorks = add(worst, quiet, time, closed, lower);
    if (bestWorks || worstWorks) {
      review(time, closed, forked ? bestWorks : worstWorks, worstWorks);
      return true;
    }
    boolean changed = failed || undecided;
    failed = false;
    undecided = false;
    return changed;
  }

  /** Whether the window has opened, and its positions stay as they are up to that time. */
  private boolean isBetweenEdges(long time) {
    return first != TruthTrack.NOWHERE && (end != TruthTrack.NOWHERE || time - start < window.to());
  }

  /** Returns whether the sample needs a review. */
  private static boolean add(
      TrackNetwork network, boolean quiet, long time, long closed, long[] keys) {
    if (quiet && network.repeat(time, closed, keys)) {
      return false;
    }
    network.add(time, closed, keys);
    return true;
  }

  @Override
  public void advance(long time) {
    if (waiting != null && !waiting.isEmpty() && !waiting.isDue(time)) {
      return;
    }
    catchUp();
    readings.lower().network.advance(time);
    readings.upper().network.advance(time);
    review(time, time, true, true);
  }

  private void review(long time, long closed, boolean ofBest, boolean ofWorst) {
    OpenObligations worst = readings.lower();
    if (first == TruthTrack.NOWHERE && time - start >= window.from()) {
      first = worst.network.reaching(start + window.from());
    }
    if (end == TruthTrack.NOWHERE
        && (closed - start >= window.to() || time - start > window.to())) {
      end = worst.network.reaching(start + window.to() + 1);
    }
    long certain = ofBest ? review(readings.upper(), episodes) : 0;
    long possible = readings.isForked() && ofWorst ? review(worst, null) : certain;
    failed = certain > 0;
    undecided = possible > certain;
    if (failed) {
      decide(false, time);
    } else if (worst.areSettled() && !worst.haveFailed()) {
      decide(true, time);
    }
    idle =
        guard != UNGUARDED
            && first != TruthTrack.NOWHERE
            && !failed
            && !undecided
            && worst.areIdle()
            && readings.upper().areIdle();
    deferred = false;
    mayDefer = !failed && !undecided && first != TruthTrack.NOWHERE && !window.isBounded();
    if (mayDefer && !idle) {
      if (ofBest) {
        readings.upper().allowDeferring();
      }
      if (ofWorst && readings.isForked()) {
        worst.allowDeferring();
      }
    }
  }

  private long review(OpenObligations reading, @Nullable EpisodeJoiner found) {
    long more = reading.review(first, end, found);
    reading.rest(window.isBounded());
    return more;
  }

  @Override
  protected Verdict current() {
    reviewDeferred();
    if (isWaiting() || readings.upper().areBehind()) {
      return Verdict.CURRENTLY_VIOLATED;
    }
    OpenObligations worst = readings.lower();
    boolean doubt = readings.isForked() && (worst.haveFailed() || worst.areBehind());
    return doubt ? Verdict.UNKNOWN : Verdict.CURRENTLY_SATISFIED;
  }

  @Override
  boolean isMet() {
    return !isWaiting() && readings.lower().areMet();
  }

  @Override
  public boolean lacksWitness() {
    reviewDeferred();
    return readings.lower().lackWitness();
  }

  @Override
  void endWindow(long time) {
    catchUp();
    end = readings.lower().network.size();
    advance(time - 1);
  }

  @Override
  boolean isWindowSettled() {
    return readings.lower().areSettled() && readings.upper().areSettled();
  }

  @Override
  public int quietSlot() {
    return Math.max(0, guard);
  }

  @Override
  public long quietFrom() {
    if (idle) {
      return isWaiting() ? RESTLESS : 0;
    }
    return !failed && !undecided && readings.lower().areSettled() && readings.upper().areSettled()
        ? FINISHED
        : RESTLESS;
  }

  @Override
  public boolean undecided() {
    return undecided;
  }

  @Override
  public List<Pending> pending() {
    catchUp();
    Horizon horizon = Horizon.of(body);
    List<Pending> pending = new ArrayList<>();
    readings.upper().listOpen(since -> pending.add(horizon.pending(since)));
    return List.copyOf(pending);
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    episodes.listen(listener);
  }

  @Override
  public void finish() {
    catchUp();
    readings.upper().finish(episodes);
    episodes.close();
  }

  @Override
  public void transfer(StateChannel channel) {
    catchUp();
    super.transfer(channel);
    readings.transfer(channel);
    episodes.transfer(channel);
    start = channel.pass(start);
    first = channel.pass(first);
    end = channel.pass(end);
    failed = channel.pass(failed);
    undecided = channel.pass(undecided);
    idle = channel.pass(idle);
    mayDefer = false;
  }
}
