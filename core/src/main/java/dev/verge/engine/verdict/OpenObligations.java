package dev.verge.engine.verdict;

import dev.verge.Result;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.threevalued.AssumedFuture;
import dev.verge.engine.threevalued.MergedObligations;
import dev.verge.engine.threevalued.NewlySettled;
import dev.verge.engine.threevalued.TrackNetwork;
import dev.verge.engine.threevalued.TruthInterval;
import dev.verge.engine.threevalued.TruthTrack;
import dev.verge.engine.window.RobustnessBits;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The obligations of {@code G p} under one reading of missing data: p's truth at the positions in
 * the window, and how many of its failures are certain.
 */
final class OpenObligations implements Stateful {
  final TrackNetwork network;
  private final TruthTrack body;
  private final DetailRetention recall;
  private final EarlyEpisodes early = new EarlyEpisodes();

  /** Null until a failure has waited behind an open obligation. */
  private @Nullable NewlySettled news;

  /** The positions before this one are outside the window, counted, or in arrears. */
  private long cursor;

  /** The end of the window; {@link TruthTrack#NOWHERE} until that is known. */
  private long end = TruthTrack.NOWHERE;

  private long failures;
  private long countedFailures;

  // At so many samples, the obligations before that position go into arrears.
  private long tracedUntil;
  private long tracedFrom;

  /** Whether the last position that was read failed. */
  private boolean failing;

  private boolean behind;
  private boolean isBehindKnown;

  OpenObligations(TrackNetwork network, DetailRetention recall) {
    this.network = network;
    this.recall = recall;
    body = network.root();
  }

  /** Whether every obligation has been met or has failed. */
  boolean areSettled() {
    return cursor >= end && network.mergedObligations().size() == 0;
  }

  /** Whether the obligations so far are all met, whatever comes. */
  boolean areMet() {
    network.catchUp();
    return failures == 0
        && network.mergedObligations().size() == 0
        && body.first(false, cursor, limit(), AssumedFuture.WORST) >= limit();
  }

  boolean haveFailed() {
    return failures > 0;
  }

  /** Whether an obligation that is not settled is false on the samples so far. */
  boolean areBehind() {
    if (!isBehindKnown) {
      network.catchUp();
      behind = anyFalse(AssumedFuture.NONE);
      isBehindKnown = true;
    }
    return behind;
  }

  /** Whether one is false on them if only a certain witness counts. */
  boolean lackWitness() {
    network.catchUp();
    return network.awaitsWitnesses() && anyFalse(AssumedFuture.WITNESSED);
  }

  private boolean anyFalse(AssumedFuture outlook) {
    for (int debt = 0; debt < network.mergedObligations().size(); debt++) {
      if (!network.mergedObligations().holds(debt, outlook)) {
        return true;
      }
    }
    return body.first(false, cursor, limit(), outlook) < limit();
  }

  private long limit() {
    return Math.min(end, network.size());
  }

  private long nextOpen(long from) {
    return body.first(false, from, limit(), AssumedFuture.NONE);
  }

  /**
   * Takes the news, given the window's positions. Returns how many more failures are certain than
   * before; those beyond the frontier count too.
   */
  long review(long windowStart, long windowEnd, @Nullable EpisodeJoiner found) {
    end = windowEnd;
    isBehindKnown = false;
    long limit = limit();
    if (cursor < Math.min(windowStart, limit)) {
      cursor = Math.min(windowStart, limit);
      body.skipTo(cursor);
    }
    long counted = countedFailures;
    if (network.mergedObligations().size() > 0) {
      collect(found);
    }
    NewlySettled known =
        news != null
                && failures > counted
                && countedFailures == counted
                && news.isKnown(cursor, limit)
            ? news
            : null;
    long gained = known == null ? 0 : known.failures(cursor, limit);
    read(Math.min(limit, body.frontier()), found, false);
    network.keepOnly(cursor, end, cursor < end ? cursor : TruthTrack.NOWHERE);
    if (network.merge(recall.merging()) && network.samples() >= tracedUntil) {
      retire(found);
      known = null;
    }
    if (found != null && cursor >= end) {
      found.close();
    }
    long before = failures;
    failures = known == null ? countedFailures + body.failures(cursor, limit) : before + gained;
    early.dropBefore(cursor);
    if (failures > countedFailures) {
      if (found != null && recall.isPrompt()) {
        early.announce(network, cursor, limit, known, found);
      }
      if (recall.resting()) {
        news = news == null ? new NewlySettled(network) : news;
        news.mark(limit);
      }
    }
    return failures - before;
  }

  /** After a review, lets the network rest, unless each sample like the last would fail. */
  void rest(boolean prompt) {
    if (!recall.resting()) {
      return;
    }
    boolean waiting = failures > countedFailures;
    if (cursor == network.size()
        ? !failing
        : !waiting || TruthInterval.value(body.run(network.size() - 1, AssumedFuture.BEST))) {
      // An episode starts, or ends, only when the positions before it are settled.
      network.rest(prompt || failing || waiting);
    }
  }

  /** After a review, lets the network put samples off, unless an episode may start or end soon. */
  void allowDeferring() {
    boolean calm = !failing && failures <= countedFailures && end == TruthTrack.NOWHERE;
    if (calm && recall.resting() && !network.isDense()) {
      network.allowDeferring();
    }
  }

  /** Whether all samples have been judged, and the last did not fail. */
  boolean areIdle() {
    return cursor == network.size() && !failing && network.mergedObligations().size() == 0;
  }

  /** Takes the debts that have been met or have failed out of arrears. */
  private void collect(@Nullable EpisodeJoiner found) {
    MergedObligations mergedObligations = network.mergedObligations();
    boolean continues = true;
    for (int debt = 0; debt < mergedObligations.size(); debt++) {
      boolean failed = !mergedObligations.holds(debt, AssumedFuture.BEST);
      countedFailures += failed ? mergedObligations.count(debt) : 0;
      failing |= failed && mergedObligations.end(debt) == cursor;
      if (failed && found != null) {
        found.close();
        fail(found, mergedObligations.firstTime(debt), mergedObligations.lastTime(debt));
        continues = mergedObligations.end(debt) == cursor;
      }
      if (failed || mergedObligations.holds(debt, AssumedFuture.WORST)) {
        mergedObligations.remove(debt--);
      }
    }
    if (found != null && !continues) {
      found.close();
    }
  }

  private void retire(@Nullable EpisodeJoiner found) {
    read(Math.min(Math.min(tracedFrom, limit()), body.archived()), found, true);
    body.skipTo(cursor);
    read(Math.min(limit(), body.frontier()), found, false);
    tracedFrom = network.size();
    tracedUntil = network.samples() + recall.tracing();
  }

  /** Moves the cursor up to a position, and passes on the certain failures on the way. */
  private void read(long to, @Nullable EpisodeJoiner found, boolean deferring) {
    while (cursor < to) {
      long run = body.run(cursor, AssumedFuture.BEST);
      long next = Math.min(to, TruthInterval.end(run));
      countedFailures += TruthInterval.value(run) ? 0 : next - cursor;
      failing = !TruthInterval.value(run);
      if (deferring && TruthInterval.value(run)) {
        network.defer(cursor, next);
      }
      if (found != null && TruthInterval.value(run)) {
        found.close();
      } else if (found != null) {
        found.expect(early.heardOf(cursor));
        fail(found, network.time(cursor), network.time(next - 1));
      }
      cursor = next;
    }
  }

  private static void fail(EpisodeJoiner found, long from, long to) {
    found.fail(from, to, RobustnessBits.FALSE, RobustnessBits.of(-0.0));
  }

  /** Passes on the certain failures that wait behind an open obligation. */
  void finish(EpisodeJoiner found) {
    network.catchUp();
    long unsettled = cursor;
    read(limit(), found, false);
    cursor = unsettled;
  }

  /** Gives the times of the earliest obligations that are open. */
  void listOpen(LongConsumer times) {
    network.catchUp();
    int listed = 0;
    for (int debt = 0; debt < network.mergedObligations().size(); debt++) {
      if (!network.mergedObligations().holds(debt, AssumedFuture.NONE)) {
        times.accept(network.mergedObligations().firstTime(debt));
        listed++;
      }
    }
    for (long at = nextOpen(cursor); at < limit() && listed < Result.MAX_PENDING; ) {
      long run = body.run(at, AssumedFuture.BEST);
      long next = TruthInterval.end(run);
      if (TruthInterval.value(run)) {
        times.accept(network.time(at));
        listed++;
        // In dense time, an unbroken stretch of open obligations counts as one.
        next =
            network.isDense()
                ? body.first(
                    false,
                    at,
                    body.first(true, at, limit(), AssumedFuture.NONE),
                    AssumedFuture.BEST)
                : at + 1;
      }
      at = nextOpen(next);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    network.transfer(channel);
    cursor = channel.pass(cursor);
    end = channel.pass(end);
    failures = channel.pass(failures);
    countedFailures = channel.pass(countedFailures);
    failing = channel.pass(failing);
    isBehindKnown = false;
    tracedUntil = channel.pass(tracedUntil);
    tracedFrom = channel.pass(tracedFrom);
    early.transfer(channel);
    news = null;
  }
}
