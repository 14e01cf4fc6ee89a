package dev.verge.engine.verdict;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.signal.PastFormulaValue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Window;
import java.util.List;

/** {@code G p} where p does not look ahead, so that each sample is judged as it comes. */
final class InvariantTracker extends VerdictTracker {
  private final Window window;
  private final PastFormulaValue body;

  private final EpisodeJoiner episodes = new EpisodeJoiner();

  /** A sample whose key is at least this changes nothing. */
  private long calm = RESTLESS;

  /** Its margin must also be at least this. */
  private long marginCalm = RobustnessBits.TRUE;

  private boolean started;
  private long start;
  private long leastLower = RobustnessBits.TRUE;
  private long leastUpper = RobustnessBits.TRUE;
  private long leastMarginLower = RobustnessBits.TRUE;
  private long leastMarginUpper = RobustnessBits.TRUE;
  private boolean undecided;

  InvariantTracker(Window window, PastFormulaValue body) {
    this.window = window;
    this.body = body;
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    take(time, closed, lower, upper);
  }

  @Override
  public boolean take(long time, long closed, long[] lower, long[] upper) {
    body.sample(time, lower, upper);
    if (body.isAtLeast(calm, marginCalm)) {
      return false;
    }
    judge(time, closed);
    return true;
  }

  private void findMarginCalm() {
    marginCalm = calm == FINISHED ? FINISHED : Math.max(0, leastMarginUpper);
  }

  private void judge(long time, long closed) {
    if (!started) {
      started = true;
      start = time;
    }
    boolean inside = time - start >= window.from() && time - start <= window.to();
    failed = inside && !RobustnessBits.isTrue(body.upper());
    undecided = inside && !failed && !RobustnessBits.isTrue(body.lower());

    if (inside) {
      leastMarginLower = Math.min(leastMarginLower, body.marginLower());
      leastMarginUpper = Math.min(leastMarginUpper, body.marginUpper());
      leastLower = Math.min(leastLower, body.lower());
      leastUpper = Math.min(leastUpper, body.upper());
    }
    if (failed) {
      decide(false, time);
      episodes.fail(time, time, body.lower(), body.upper(), body.marginLower(), body.marginUpper());
    } else {
      episodes.close();
    }
    calm =
        inside && !failed && !undecided && !window.isBounded() ? Math.max(0, leastUpper) : RESTLESS;
    calm = time - start > window.to() ? FINISHED : calm;
    findMarginCalm();
    closeUpTo(closed, time);
  }

  @Override
  public void advance(long time) {
    closeUpTo(time, time);
  }

  private void closeUpTo(long closed, long time) {
    if (closed - start >= window.to()) {
      episodes.close();
      if (RobustnessBits.isTrue(leastLower)) {
        decide(true, time);
      }
    }
  }

  @Override
  protected Verdict current() {
    return RobustnessBits.isTrue(leastLower) ? Verdict.CURRENTLY_SATISFIED : Verdict.UNKNOWN;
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
    return body.slot();
  }

  @Override
  public long quietFrom() {
    return body.remembers() ? RESTLESS : calm;
  }

  @Override
  public int marginSlot() {
    return body.marginSlot();
  }

  @Override
  public long marginQuietFrom() {
    return body.marginSlot() == body.slot() ? FINISHED : marginCalm;
  }

  @Override
  public double margin(long[] lower, long[] upper) {
    if (body.remembers()) {
      return RobustnessBits.robustness(body.marginLower(), body.marginUpper());
    }
    return RobustnessBits.robustness(lower[body.marginSlot()], upper[body.marginSlot()]);
  }

  @Override
  public double leastMargin() {
    return RobustnessBits.robustness(leastMarginLower, leastMarginUpper);
  }

  @Override
  public double robustness() {
    return RobustnessBits.robustness(leastLower, leastUpper);
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    episodes.listen(listener);
  }

  @Override
  EpisodeJoiner openEpisodes() {
    return episodes;
  }

  @Override
  public void finish() {
    episodes.close();
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    if (body.remembers() || channel.version() < 2) {
      body.transfer(channel);
    }
    episodes.transfer(channel);
    calm = channel.pass(calm);
    started = channel.pass(started);
    start = channel.pass(start);
    leastLower = channel.pass(leastLower);
    leastUpper = channel.pass(leastUpper);
    failed = channel.pass(failed);
    undecided = channel.pass(undecided);
    boolean old = channel.version() < 2;
    leastMarginLower = old ? leastLower : channel.pass(leastMarginLower);
    leastMarginUpper = old ? leastUpper : channel.pass(leastMarginUpper);
    findMarginCalm();
  }
}
