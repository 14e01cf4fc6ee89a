package dev.verge.judge;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.logic.Window;
import dev.verge.plan.Duty.Invariant;
import dev.verge.plan.Horizon;
import dev.verge.robustness.Keys;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import dev.verge.state.Twin;
import dev.verge.truth.Network;
import dev.verge.truth.Outlook;
import dev.verge.truth.Run;
import dev.verge.truth.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code G p} where p looks ahead, so that each sample raises an obligation that later ones settle.
 */
final class ObligationJudge extends Judge {
  /** How many samples back an obligation is traced where another judge gives the verdict. */
  static final long BACKLOG = 1 << 17;

  private final long backlog;
  private final Window window;
  private final Horizon horizon;
  private final Twin<Reading> readings;
  private final Episodes episodes = new Episodes();

  private long start;

  /** The positions in the window; {@link Track#NOWHERE} until they are known. */
  private long first = Track.NOWHERE;

  private long end = Track.NOWHERE;
  private boolean failed;
  private boolean undecided;

  ObligationJudge(Invariant invariant, Supplier<Network> networks) {
    this(invariant, networks, Long.MAX_VALUE / 2);
  }

  /**
   * Forgets obligations that stay open for over twice so many samples, which spoils its verdict.
   */
  ObligationJudge(Invariant invariant, Supplier<Network> networks, long backlog) {
    this.backlog = backlog;
    window = invariant.window();
    horizon = Horizon.of(invariant.body());
    readings = new Twin<>(() -> new Reading(networks.get()));
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    Network worst = readings.lower().network;
    if (worst.size() == 0) {
      start = time;
    }
    if (readings.isForked() || (Keys.mayDiffer(lower, upper) && worst.tellsApart(lower, upper))) {
      readings.fork();
      readings.upper().network.add(time, closed, upper);
    }
    worst.add(time, closed, lower);
    review(time, closed);
  }

  @Override
  public void advance(long time) {
    readings.lower().network.advance(time);
    readings.upper().network.advance(time);
    review(time, time);
  }

  private void review(long time, long closed) {
    Reading worst = readings.lower();
    if (first == Track.NOWHERE && time - start >= window.from()) {
      first = worst.network.reaching(start + window.from());
    }
    if (end == Track.NOWHERE && (closed - start >= window.to() || time - start > window.to())) {
      end = worst.network.reaching(start + window.to() + 1);
    }
    long certain = readings.upper().review(episodes);
    long possible = readings.isForked() ? worst.review(null) : certain;
    failed = certain > 0;
    undecided = possible > certain;
    if (failed) {
      decide(false, time);
    } else if (worst.cursor >= end && worst.failures == 0) {
      decide(true, time);
    }
  }

  @Override
  protected Verdict current() {
    if (readings.upper().nextOpen(0) < readings.upper().limit()) {
      return Verdict.CURRENTLY_VIOLATED;
    }
    Reading worst = readings.lower();
    boolean doubt =
        readings.isForked() && (worst.failures > 0 || worst.nextOpen(0) < worst.limit());
    return doubt ? Verdict.UNKNOWN : Verdict.CURRENTLY_SATISFIED;
  }

  @Override
  public long quietFrom() {
    return !failed && !undecided && readings.lower().cursor >= end && readings.upper().cursor >= end
        ? FINISHED
        : RESTLESS;
  }

  @Override
  public boolean failed() {
    return failed;
  }

  @Override
  public boolean undecided() {
    return undecided;
  }

  @Override
  public List<Pending> pending() {
    Reading best = readings.upper();
    List<Pending> pending = new ArrayList<>();
    Track body = best.network.root();
    long at = best.nextOpen(0);
    while (at < best.limit() && pending.size() < Result.MAX_PENDING) {
      long run = body.run(at, Outlook.BEST);
      long next = Run.end(run);
      if (Run.value(run)) {
        pending.add(horizon.pending(best.network.time(at)));
        // In dense time, an unbroken stretch of open obligations counts as one.
        next =
            best.network.isDense()
                ? body.first(
                    false, at, body.first(true, at, best.limit(), Outlook.NONE), Outlook.BEST)
                : at + 1;
      }
      at = best.nextOpen(next);
    }
    return pending;
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    episodes.listen(listener);
  }

  @Override
  public void finish() {
    Reading best = readings.upper();
    long unsettled = best.cursor;
    best.read(best.limit(), episodes);
    best.cursor = unsettled;
    episodes.close();
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    readings.transfer(channel);
    episodes.transfer(channel);
    start = channel.pass(start);
    first = channel.pass(first);
    end = channel.pass(end);
    failed = channel.pass(failed);
    undecided = channel.pass(undecided);
  }

  /**
   * The body's truth under one reading of missing data, and how many of its failures are certain.
   */
  private final class Reading implements Stateful {
    final Network network;

    /** The positions before this one are settled and counted, or outside the window. */
    long cursor;

    long failures;
    private long settledFailures;

    Reading(Network network) {
      this.network = network;
    }

    long limit() {
      return Math.min(end, network.size());
    }

    /** The first unsettled position from this one on that is false on the samples so far. */
    long nextOpen(long from) {
      return network.root().first(false, Math.max(from, cursor), limit(), Outlook.NONE);
    }

    /**
     * Returns how many more failures are certain than before. Those beyond the frontier count too.
     */
    long review(@Nullable Episodes found) {
      Track body = network.root();
      long limit = limit();
      cursor = Math.max(cursor, Math.min(first, limit));
      read(Math.min(limit, body.frontier()), found);
      if (limit - cursor > 2 * backlog) {
        read(limit - backlog, found);
        network.abandonBefore(cursor);
      }
      if (found != null && cursor >= end) {
        found.close();
      }
      long before = failures;
      failures = settledFailures;
      for (long at = cursor; at < limit; ) {
        long run = body.run(at, Outlook.BEST);
        long next = Math.min(limit, Run.end(run));
        failures += Run.value(run) ? 0 : next - at;
        at = next;
      }
      network.keepOnly(cursor, end, cursor < end ? cursor : Track.NOWHERE);
      return failures - before;
    }

    /** Moves the cursor up to a position, and passes on the certain failures on the way. */
    void read(long to, @Nullable Episodes found) {
      while (cursor < to) {
        long run = network.root().run(cursor, Outlook.BEST);
        long next = Math.min(to, Run.end(run));
        settledFailures += Run.value(run) ? 0 : next - cursor;
        if (found != null && Run.value(run)) {
          found.close();
        } else if (found != null) {
          found.fail(network.time(cursor), network.time(next - 1), Keys.FALSE, Keys.of(-0.0));
        }
        cursor = next;
      }
    }

    @Override
    public void transfer(Channel channel) {
      network.transfer(channel);
      cursor = channel.pass(cursor);
      failures = channel.pass(failures);
      settledFailures = channel.pass(settledFailures);
    }
  }
}
