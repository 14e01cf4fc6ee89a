package dev.verge.offline;

import dev.verge.Result;
import dev.verge.Result.Episode;
import dev.verge.Result.Pending;
import dev.verge.engine.result.EpisodeCollector;
import dev.verge.engine.window.CircuitBounds;
import dev.verge.engine.window.ColumnReader;
import dev.verge.engine.window.DecisionTimes;
import dev.verge.engine.window.DeferredDecisions;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Window;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.Horizon;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of p in {@code G p} as they become final. Where p is false for certain there is
 * an episode; where it is false only because the log ends, an open obligation.
 */
final class EpisodeFinder {
  private static final int BODY = 0;

  private final CompiledRequirement compiled;
  private final Window window;
  private final Horizon horizon;
  private final long grace;
  private final CircuitBounds bounds;
  private final @Nullable DeferredDecisions decisions;
  private final WitnessHistory trail;

  /** The tap of the conclusion, or else of p. */
  private final int conclusion;

  /** The tap of p's margin, whose least value marks an episode's worst sample. */
  private final int measure;

  private final int taps;

  private final EpisodeCollector episodes;
  private final List<Pending> pending = new ArrayList<>();
  private long origin;
  private long next;
  private boolean passed;
  private boolean tooRecent;

  private boolean open;
  private long start;
  private long end;
  private long leastLower;
  private long leastUpper;
  private long shortfallLower;
  private long shortfallUpper;
  private long worstLower;
  private long worstUpper;
  private long worstAt;
  private long worstSample;
  private @Nullable Map<String, Object> values;

  /** While the circuits' decisions are not running, every failure is taken as certain. */
  EpisodeFinder(RequirementCircuits circuits, WitnessHistory trail, EpisodeCollector episodes) {
    this.episodes = episodes;
    compiled = circuits.compiled;
    bounds = circuits.bounds;
    decisions = circuits.decisions;
    this.trail = trail;
    window = compiled.invariant().orElseThrow().window();
    horizon = circuits.bodyHorizon;
    grace = circuits.grace;
    conclusion = compiled.conclusion().isPresent() ? 1 : BODY;
    measure = compiled.marginBody().isPresent() ? conclusion + 1 : BODY;
    taps = Math.max(conclusion, measure) + 1;
  }

  void start(long time, long sample) {
    origin = time;
    next = sample;
  }

  /** The first sample not read yet. */
  long oldest() {
    return next;
  }

  /** Whether p is false at a row that is final and not read yet. It is not while G p holds. */
  boolean seesFailure() {
    ColumnReader body = bounds.upper().tap(BODY);
    return !RobustnessBits.isTrue(bounds.upper().head(0).key()) && body.anyFalse(body.available());
  }

  /**
   * At the end of the log: whether p is false at some unread rows, and all of them are too recent
   * to be so for certain. They are then open obligations, which takes no decisions to tell.
   */
  boolean leavesOpen(long endOfLog) {
    ColumnReader body = bounds.upper().tap(BODY);
    if (seesFailure()) {
      int first = RobustnessBits.isTrue(body.peek(0)) ? body.firstChange(0, body.available()) : 0;
      tooRecent = endOfLog - body.time(first) < grace;
    }
    return tooRecent;
  }

  /** Reads what is final. Returns whether the window is behind. */
  boolean scan() {
    ColumnReader body = bounds.upper().tap(BODY);
    ColumnReader decided = decisions == null || !decisions.isRunning() ? null : decisions.tap(BODY);
    int rows = body.available();
    for (int tap = 1; tap < taps; tap++) {
      rows = Math.min(rows, bounds.upper().tap(tap).available());
    }
    rows = decided == null ? rows : Math.min(rows, decided.available());
    for (int row = open || !RobustnessBits.isTrue(bounds.upper().head(0).key()) ? 0 : rows;
        row < rows; ) {
      int stop = body.firstChange(row, rows);
      if (!RobustnessBits.isTrue(body.peek(row))) {
        fail(row, stop, decided);
      } else if (open) {
        close();
      }
      row = stop;
    }
    passed |= rows > 0 && body.time(rows - 1) - origin > window.to();
    if (open) {
      values = values();
    }
    for (int tap = 0; tap < taps; tap++) {
      bounds.take(tap, rows);
    }
    if (decided != null) {
      decided.take(rows);
    }
    if (decisions != null) {
      decisions.take(rows);
    }
    next += rows;
    return passed;
  }

  /** Takes a range of rows at which p is false. */
  private void fail(int from, int to, @Nullable ColumnReader decided) {
    ColumnReader body = bounds.upper().tap(BODY);
    int unread = from;
    for (int row = from; row < to; row++) {
      long elapsed = body.time(row) - origin;
      boolean inside = elapsed >= window.from() && elapsed <= window.to();
      if (inside && (decided == null ? !tooRecent : DecisionTimes.isFalse(decided.peek(row)))) {
        continue;
      }
      extend(unread, row);
      unread = row + 1;
      if (open) {
        close();
      }
      if (inside && pending.size() < Result.MAX_PENDING) {
        pending.add(horizon.pending(body.time(row)));
      }
    }
    extend(unread, to);
  }

  /** Adds a range of rows to the open episode, or to a new one. */
  private void extend(int from, int to) {
    if (from == to) {
      return;
    }
    ColumnReader measured = bounds.upper().tap(measure);
    if (!open) {
      open = true;
      start = measured.time(from);
      leastLower = Long.MAX_VALUE;
      leastUpper = Long.MAX_VALUE;
      shortfallLower = Long.MAX_VALUE;
      shortfallUpper = Long.MAX_VALUE;
      worstLower = Long.MAX_VALUE;
      worstUpper = Long.MAX_VALUE;
    }
    end = measured.time(to - 1);
    leastLower = Math.min(leastLower, bounds.lower().tap(BODY).least(from, to));
    leastUpper = Math.min(leastUpper, bounds.upper().tap(BODY).least(from, to));
    if (conclusion != BODY) {
      shortfallLower = Math.min(shortfallLower, bounds.lower().tap(conclusion).least(from, to));
      shortfallUpper = Math.min(shortfallUpper, bounds.upper().tap(conclusion).least(from, to));
    }
    worstLower = Math.min(worstLower, bounds.lower().tap(measure).least(from, to));
    long key = measured.least(from, to);
    if (key < worstUpper) {
      int row = from;
      while (measured.peek(row) != key) {
        row++;
      }
      worstUpper = key;
      worstAt = measured.time(row);
      worstSample = next + row;
      values = null;
    }
  }

  private Map<String, Object> values() {
    return values != null ? values : trail.values(compiled.witnesses(), worstSample);
  }

  private void close() {
    open = false;
    if (episodes.omits(start, end, RobustnessBits.robustness(worstLower, worstUpper))) {
      return;
    }
    OptionalDouble shortfall =
        conclusion == BODY
            ? OptionalDouble.empty()
            : OptionalDouble.of(RobustnessBits.robustness(shortfallLower, shortfallUpper));
    episodes.add(
        new Episode(
            start,
            end,
            RobustnessBits.robustness(leastLower, leastUpper),
            RobustnessBits.robustness(worstLower, worstUpper),
            shortfall,
            worstAt,
            values(),
            null,
            null,
            null,
            Map.of()));
  }

  /** The episodes, once the circuits have finished. */
  List<Episode> finish() {
    if (!passed) {
      scan();
    }
    if (open) {
      close();
    }
    return episodes.listed();
  }

  List<Pending> pending() {
    return Collections.unmodifiableList(pending);
  }
}
