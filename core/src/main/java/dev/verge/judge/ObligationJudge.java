package dev.verge.judge;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.logic.Window;
import dev.verge.plan.Duty.Invariant;
import dev.verge.plan.Horizon;
import dev.verge.state.Channel;
import dev.verge.state.Twin;
import dev.verge.truth.Network;
import dev.verge.truth.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * {@code G p} where p looks ahead, so that each sample raises an obligation that later ones settle.
 */
final class ObligationJudge extends Judge {
  private final Window window;
  private final Horizon horizon;
  private final Twin<Obligations> readings;
  private final Episodes episodes = new Episodes();

  private long start;

  /** The positions in the window; {@link Track#NOWHERE} until they are known. */
  private long first = Track.NOWHERE;

  private long end = Track.NOWHERE;
  private boolean failed;
  private boolean undecided;

  ObligationJudge(Invariant invariant, Supplier<Network> networks, Recall recall) {
    window = invariant.window();
    horizon = Horizon.of(invariant.body());
    readings = new Twin<>(() -> new Obligations(networks.get(), recall));
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    Network worst = readings.lower().network;
    if (worst.size() == 0) {
      start = time;
    }
    if (readings.forkIf(worst.tellsApart(lower, upper))) {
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
    Obligations worst = readings.lower();
    if (first == Track.NOWHERE && time - start >= window.from()) {
      first = worst.network.reaching(start + window.from());
    }
    if (end == Track.NOWHERE && (closed - start >= window.to() || time - start > window.to())) {
      end = worst.network.reaching(start + window.to() + 1);
    }
    long certain = readings.upper().review(first, end, episodes);
    long possible = readings.isForked() ? worst.review(first, end, null) : certain;
    failed = certain > 0;
    undecided = possible > certain;
    if (failed) {
      decide(false, time);
    } else if (worst.areSettled() && !worst.haveFailed()) {
      decide(true, time);
    }
  }

  @Override
  protected Verdict current() {
    if (readings.upper().areBehind()) {
      return Verdict.CURRENTLY_VIOLATED;
    }
    Obligations worst = readings.lower();
    boolean doubt = readings.isForked() && (worst.haveFailed() || worst.areBehind());
    return doubt ? Verdict.UNKNOWN : Verdict.CURRENTLY_SATISFIED;
  }

  @Override
  public long quietFrom() {
    return !failed && !undecided && readings.lower().areSettled() && readings.upper().areSettled()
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
    List<Pending> pending = new ArrayList<>();
    readings.upper().listOpen(since -> pending.add(horizon.pending(since)));
    return pending;
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    episodes.listen(listener);
  }

  @Override
  public void finish() {
    readings.upper().finish(episodes);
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
}
