package dev.verge.offline;

import dev.verge.Result.Episode;
import dev.verge.engine.result.EpisodeCollector;
import dev.verge.engine.window.Chunk;
import dev.verge.engine.window.CircuitBounds;
import dev.verge.engine.window.DecisionTimes;
import dev.verge.engine.window.DeferredDecisions;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.plan.CompiledRequirement;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates any formula by sliding folds: once for its robustness, and once for the {@link
 * DecisionTimes time} at which its verdict became certain. For {@code G p} where p does not look
 * ahead, the first episode gives that time.
 *
 * <p>In {@code G p} with no window on the G, a value of p that is final before the log ends is
 * certain. So the times are computed only from p's first failure until no later one can be known
 * sooner, and for the rows that the end of the log leaves open.
 */
final class WindowEvaluator implements FormulaEvaluator {
  private final CompiledRequirement compiled;
  private final CircuitBounds bounds;
  private final int marginHead;
  private final @Nullable DeferredDecisions decisions;
  private final boolean deferring;
  private final boolean needsCertainWitness;
  private final @Nullable EpisodeFinder finder;
  private boolean started;
  private boolean finished;
  private long start;

  /** When the window of {@code G p} closed. */
  private OptionalLong closedAt = OptionalLong.empty();

  /** When a failure of p was first certain, once the decisions have stopped. */
  private OptionalLong failedAt = OptionalLong.empty();

  WindowEvaluator(RequirementCircuits circuits, WitnessHistory trail, EpisodeCollector episodes) {
    compiled = circuits.compiled;
    marginHead = compiled.margin().isPresent() ? 1 : 0;
    bounds = circuits.bounds;
    decisions = circuits.decisions;
    needsCertainWitness = circuits.needsCertainWitness;
    deferring = circuits.defersDecisions;
    finder = compiled.invariant().isEmpty() ? null : new EpisodeFinder(circuits, trail, episodes);
  }

  @Override
  public void add(Chunk chunk, int row, long sample) {
    if (!started) {
      started = true;
      start = chunk.time(row);
      if (finder != null) {
        finder.start(start, sample);
      }
    }
    if (finished) {
      return;
    }
    bounds.add(chunk, row);
    if (decisions == null) {
      if (closedAt.isEmpty()) {
        closedAt = closing(chunk, row, compiled.invariant().orElseThrow().window().to());
      }
    } else if (!deferring || decisions.isRunning() || (failedAt.isEmpty() && seesFailure())) {
      decisions.run();
    }
    finished =
        (finder == null || finder.scan())
            && bounds.lower().areHeadsFinal()
            && (decisions == null || (decisions.isRunning() && decisions.head().isFinal()));
    if (decisions != null && finder == null) {
      decisions.take(decisions.waiting());
    } else if (decisions != null && deferring && decisions.isRunning()) {
      OptionalLong earliest = decisions.decidedAt();
      if (earliest.isPresent() && decisions.isPast(earliest.getAsLong())) {
        failedAt = earliest;
        decisions.stop();
      }
    }
  }

  private boolean seesFailure() {
    return finder != null && finder.seesFailure();
  }

  private OptionalLong closing(Chunk chunk, int row, long distance) {
    return chunk.time(chunk.size() - 1) - start < distance
        ? OptionalLong.empty()
        : IntStream.range(row, chunk.size())
            .mapToLong(chunk::time)
            .filter(time -> time - start >= distance)
            .map(time -> chunk.hasOwnClock() ? start + distance : time)
            .findFirst();
  }

  @Override
  public long oldest() {
    return finder == null || finished ? Long.MAX_VALUE : finder.oldest();
  }

  @Override
  public Outcome finish(long end) {
    if (!finished) {
      bounds.finish();
      if (decisions != null && (decisions.isRunning() || needsDecisions(end))) {
        decisions.finish(end);
      }
    }
    long reach = compiled.horizon().nanos();
    closedAt =
        closedAt.isEmpty() && end - start >= reach ? OptionalLong.of(start + reach) : closedAt;
    List<Episode> episodes = finder == null ? List.of() : finder.finish();
    long lower = bounds.lower().head(0).key();
    return new Outcome(
        lower,
        bounds.upper().head(0).key(),
        RobustnessBits.robustness(
            bounds.lower().head(marginHead).key(), bounds.upper().head(marginHead).key()),
        decidedAt(episodes, lower),
        decisions != null
            && needsCertainWitness
            && decisions.isRunning()
            && DecisionTimes.isOpen(decisions.head().key()),
        episodes,
        finder == null ? List.of() : finder.pending());
  }

  /** Whether the rows that the end of the log has left open need them. */
  private boolean needsDecisions(long end) {
    return finder != null
        && !finder.leavesOpen(end)
        && (finder.seesFailure() || (needsCertainWitness && failedAt.isEmpty()));
  }

  private OptionalLong decidedAt(List<Episode> episodes, long lower) {
    if (decisions != null) {
      return failedAt.isEmpty() && decisions.isRunning() ? decisions.decidedAt() : failedAt;
    }
    if (!episodes.isEmpty()) {
      return OptionalLong.of(episodes.getFirst().start());
    }
    return RobustnessBits.isTrue(lower) ? closedAt : OptionalLong.empty();
  }
}
