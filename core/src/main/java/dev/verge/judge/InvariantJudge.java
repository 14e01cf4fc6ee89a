package dev.verge.judge;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.logic.Window;
import dev.verge.robustness.Keys;
import dev.verge.signal.Instant;
import dev.verge.state.Channel;
import java.util.List;

/** {@code G p} where p does not look ahead, so that each sample is judged as it comes. */
final class InvariantJudge extends Judge {
  private final Window window;
  private final Instant body;
  private final Episodes episodes = new Episodes();

  /** A sample whose key is at least this changes nothing. */
  private long calm = RESTLESS;

  private boolean started;
  private long start;
  private long leastLower = Keys.TRUE;
  private long leastUpper = Keys.TRUE;
  private boolean failed;
  private boolean undecided;

  InvariantJudge(Window window, Instant body) {
    this.window = window;
    this.body = body;
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    body.sample(time, lower, upper);
    if (body.lower() < calm) {
      judge(time, closed);
    }
  }

  private void judge(long time, long closed) {
    if (!started) {
      started = true;
      start = time;
    }
    boolean inside = time - start >= window.from() && time - start <= window.to();
    failed = inside && !Keys.isTrue(body.upper());
    undecided = inside && !failed && !Keys.isTrue(body.lower());
    if (inside) {
      leastLower = Math.min(leastLower, body.lower());
      leastUpper = Math.min(leastUpper, body.upper());
    }
    if (failed) {
      decide(false, time);
      episodes.fail(time, time, body.lower(), body.upper());
    } else {
      episodes.close();
    }
    calm =
        inside && !failed && !undecided && !window.isBounded() ? Math.max(0, leastUpper) : RESTLESS;
    calm = time - start > window.to() ? FINISHED : calm;
    closeUpTo(closed, time);
  }

  @Override
  public void advance(long time) {
    closeUpTo(time, time);
  }

  private void closeUpTo(long closed, long time) {
    if (closed - start >= window.to()) {
      episodes.close();
      if (Keys.isTrue(leastLower)) {
        decide(true, time);
      }
    }
  }

  @Override
  protected Verdict current() {
    return Keys.isTrue(leastLower) ? Verdict.CURRENTLY_SATISFIED : Verdict.UNKNOWN;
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
    return List.of();
  }

  @Override
  public int quietSlot() {
    return body.remembers() ? 0 : body.slot();
  }

  @Override
  public long quietFrom() {
    return body.remembers() ? RESTLESS : calm;
  }

  @Override
  public double margin(long[] lower, long[] upper) {
    return body.remembers()
        ? Keys.robustness(body.lower(), body.upper())
        : Keys.robustness(lower[body.slot()], upper[body.slot()]);
  }

  @Override
  public double robustness() {
    return Keys.robustness(leastLower, leastUpper);
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    episodes.listen(listener);
  }

  @Override
  public void finish() {
    episodes.close();
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    body.transfer(channel);
    episodes.transfer(channel);
    calm = channel.pass(calm);
    started = channel.pass(started);
    start = channel.pass(start);
    leastLower = channel.pass(leastLower);
    leastUpper = channel.pass(leastUpper);
    failed = channel.pass(failed);
    undecided = channel.pass(undecided);
  }
}
