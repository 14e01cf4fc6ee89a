package dev.verge.engine.dense;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Window;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the minimum of p in {@code G p}, over the whole window and over each episode. Episodes are
 * announced before their part of p's curve is final, and wait for it here.
 */
public final class EpisodeMinima implements EpisodeListener, Stateful {
  /** The least value of a curve over some cells, as a lower and an upper bound. */
  public static final class Least implements Stateful {
    private double lower = CurveOperator.TOP;
    private double upper = CurveOperator.TOP;

    private long time;

    /** When the upper bound was first that low. */
    public long time() {
      return time;
    }

    public double value() {
      return CurveBounds.agreed(lower, upper);
    }

    private void restart(long at) {
      lower = CurveOperator.TOP;
      upper = CurveOperator.TOP;
      time = at;
    }

    private void set(Least other) {
      lower = other.lower;
      upper = other.upper;
      time = other.time;
    }

    private void include(RangeMinimum worst, RangeMinimum best) {
      lower = Math.min(lower, worst.least);
      time = best.least < upper ? best.time : time;
      upper = Math.min(upper, best.least);
    }

    @Override
    public void transfer(StateChannel channel) {
      lower = channel.pass(lower);
      upper = channel.pass(upper);
      time = channel.pass(time);
    }
  }

  public final Least overall = new Least();

  /** Of p in the latest episode. */
  private final Least episode = new Least();

  /** Likewise of the conclusion, if one was given, and else of p. */
  public final Least shortfall = new Least();

  /** Of p's margin in the window, and in the latest episode. */
  public final Least overallMargin = new Least();

  public final Least margin = new Least();

  /** The curve of p's margin; null if that is p's own. */
  private final @Nullable CurveBounds margins;

  /** Whether it has been drawn from the start, which a snapshot of version 1 has not. */
  private boolean hasMargins;

  private final RangeMinimum worstMargin = new RangeMinimum();
  private final RangeMinimum bestMargin = new RangeMinimum();

  private final Window cells;
  private final CurveBounds bounds;
  private final EpisodeListener listener;
  private final RangeMinimum[] worst;
  private final RangeMinimum[] best;

  /** Where episodes start and end in turn; an end is the first cell after one. */
  private final LongQueue marks = new LongQueue();

  private long cursor;
  private long opened = -1;

  /** The listener is told in cells, once an episode is measured. */
  public EpisodeMinima(
      Window window,
      Formula body,
      Optional<Formula> conclusion,
      Optional<Formula> marginBody,
      LiteralSegments stretches,
      EpisodeListener listener) {
    this.listener = listener;
    cells = window.doubled();
    List<Formula> read = Stream.concat(Stream.of(body), conclusion.stream()).toList();
    bounds = new CurveBounds(read, stretches, false);
    margins = marginBody.map(it -> new CurveBounds(List.of(it), stretches, false)).orElse(null);
    hasMargins = margins != null;
    worst = Stream.generate(RangeMinimum::new).limit(read.size()).toArray(RangeMinimum[]::new);
    best = Stream.generate(RangeMinimum::new).limit(read.size()).toArray(RangeMinimum[]::new);
  }

  @Override
  public void started(long start) {
    marks.add(start);
  }

  @Override
  public void ended(long start, long end, double robustness) {
    marks.add(end + 1);
  }

  /** Takes the latest stretches. */
  public void add() {
    bounds.add();
    if (hasMargins) {
      margins().add();
    }
  }

  private CurveBounds margins() {
    return Objects.requireNonNull(margins);
  }

  /** Reads all that is final, given whether the run has ended. */
  public void advance(boolean ended) {
    bounds.advance(ended);
    long known = 2 * bounds.lower(0).end + 1;
    if (hasMargins) {
      margins().advance(ended);
      known = Math.min(known, 2 * margins().lower(0).end + 1);
    }
    while (true) {
      if (!marks.isEmpty() && marks.first() <= cursor) {
        toggle();
      } else if (cursor < known) {
        long stop = marks.isEmpty() ? known : Math.min(known, marks.first());
        read(cursor < cells.from() ? Math.min(stop, cells.from()) : clip(stop));
      } else {
        return;
      }
    }
  }

  private long clip(long stop) {
    return isPast() || stop <= cells.to() ? stop : cells.to() + 1;
  }

  private void toggle() {
    marks.dropBefore(marks.start() + 1);
    if (opened < 0) {
      opened = cursor;
      episode.restart(cursor / 2);
      shortfall.restart(cursor / 2);
      margin.restart(cursor / 2);
      listener.started(cursor);
    } else {
      long start = opened;
      opened = -1;
      // A crossing that truth has moved to a whole nanosecond can leave the curve just above zero.
      listener.ended(
          start, cursor - 1, Math.min(0, episode.value()), Math.min(0, margin.value()), null, null);
    }
  }

  private void read(long stop) {
    for (int index = 0; index < worst.length; index++) {
      read(bounds, index, worst[index], best[index], stop);
    }
    if (hasMargins) {
      read(margins(), 0, worstMargin, bestMargin, stop);
    } else {
      worstMargin.set(worst[0]);
      bestMargin.set(best[0]);
    }
    if (cursor >= cells.from() && !isPast()) {
      overall.include(worst[0], best[0]);
      overallMargin.include(worstMargin, bestMargin);
    }
    if (opened >= 0) {
      episode.include(worst[0], best[0]);
      margin.include(worstMargin, bestMargin);
      shortfall.include(worst[worst.length - 1], best[best.length - 1]);
    }
    cursor = stop;
  }

  private void read(
      CurveBounds curves, int index, RangeMinimum lower, RangeMinimum upper, long stop) {
    if (curves.isForked()) {
      upper.read(curves.upper(index), cursor, stop);
    }
    lower.read(curves.lower(index), cursor, stop);
    if (!curves.isForked()) {
      upper.set(lower);
    }
  }

  /** The latest instant that has been read. */
  public long time() {
    return cursor / 2;
  }

  /** The margin of p at that instant. */
  public double latest() {
    return CurveBounds.agreed(worstMargin.point, bestMargin.point);
  }

  public boolean isInEpisode() {
    return opened >= 0;
  }

  /** Whether the whole window has been read. */
  public boolean isPast() {
    return cursor > cells.to();
  }

  @Override
  public void transfer(StateChannel channel) {
    for (Stateful part : List.of(bounds, overall, episode, shortfall, marks)) {
      part.transfer(channel);
    }
    for (int index = 0; index < worst.length; index++) {
      worst[index].point = channel.pass(worst[index].point);
      best[index].point = channel.pass(best[index].point);
    }
    cursor = channel.pass(cursor);
    opened = channel.pass(opened);
    boolean old = channel.version() < 2;
    hasMargins = !old && channel.pass(hasMargins);
    if (hasMargins) {
      margins().transfer(channel);
    }
    worstMargin.point = old ? worst[0].point : channel.pass(worstMargin.point);
    bestMargin.point = old ? best[0].point : channel.pass(bestMargin.point);
    if (old) {
      overallMargin.set(overall);
      margin.set(episode);
    } else {
      overallMargin.transfer(channel);
      margin.transfer(channel);
    }
  }
}
