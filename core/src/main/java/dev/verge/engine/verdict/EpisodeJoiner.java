package dev.verge.engine.verdict;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.RobustnessBits;
import java.util.Arrays;

/** Joins consecutive failing samples into episodes, for listeners. */
final class EpisodeJoiner implements Stateful {
  private static final EpisodeListener[] NOBODY = {};

  private EpisodeListener[] listeners = NOBODY;
  private boolean open;

  /** How much of the open episode, or else of the next, was announced by {@link EarlyEpisodes}. */
  private int heard = EarlyEpisodes.NOTHING;

  private long start;
  private long end;
  private long lower;
  private long upper;
  private long marginLower;
  private long marginUpper;

  void listen(EpisodeListener listener) {
    listeners = Arrays.copyOf(listeners, listeners.length + 1);
    listeners[listeners.length - 1] = listener;
  }

  /**
   * The next samples, from one time to another, certainly fail; their least key has these bounds.
   */
  void fail(long from, long to, long leastLower, long leastUpper) {
    fail(from, to, leastLower, leastUpper, leastLower, leastUpper);
  }

  /** The same, with the bounds of their least margin. */
  void fail(long from, long to, long leastLower, long leastUpper, long lowMargin, long highMargin) {
    end = to;
    marginLower = open ? Math.min(marginLower, lowMargin) : lowMargin;
    marginUpper = open ? Math.min(marginUpper, highMargin) : highMargin;
    if (open) {
      lower = Math.min(lower, leastLower);
      upper = Math.min(upper, leastUpper);
      return;
    }
    open = true;
    start = from;
    lower = leastLower;
    upper = leastUpper;
    if (heard == EarlyEpisodes.NOTHING) {
      announceStart(from);
    }
  }

  /** Lets another judge's episodes go on with the one that is open. */
  void handOver(EpisodeJoiner next) {
    StateCopy.of(this).restore(next);
    open = false;
  }

  /** Says how much has been announced of the next failures, in case they start an episode. */
  void expect(int announced) {
    heard = open ? heard : announced;
  }

  void announceStart(long from) {
    for (EpisodeListener listener : listeners) {
      listener.started(from);
    }
  }

  /** For a p that looks ahead, and so has no robustness. */
  void announceEnd(long from, long to) {
    announceEnd(from, to, Double.NaN, Double.NaN);
  }

  private void announceEnd(long from, long to, double robustness, double margin) {
    for (EpisodeListener listener : listeners) {
      listener.ended(from, to, robustness, margin, null, null);
    }
  }

  /** The next sample does not certainly fail, or there is none. */
  void close() {
    if (open) {
      boolean news = heard != EarlyEpisodes.END;
      open = false;
      heard = EarlyEpisodes.NOTHING;
      if (news) {
        announceEnd(
            start,
            end,
            RobustnessBits.robustness(lower, upper),
            RobustnessBits.robustness(marginLower, marginUpper));
      }
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    open = channel.pass(open);
    if (open || channel.version() < 2) {
      start = channel.pass(start);
      end = channel.pass(end);
      lower = channel.pass(lower);
      upper = channel.pass(upper);
      marginLower = channel.version() < 2 ? lower : channel.pass(marginLower);
      marginUpper = channel.version() < 2 ? upper : channel.pass(marginUpper);
    }
    heard = channel.version() < 2 ? EarlyEpisodes.NOTHING : channel.pass(heard);
  }
}
