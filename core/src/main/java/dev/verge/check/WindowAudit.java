package dev.verge.check;

import dev.verge.Result;
import dev.verge.Result.Episode;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.logic.Formula;
import dev.verge.logic.Trees;
import dev.verge.plan.Coverage;
import dev.verge.plan.Duty;
import dev.verge.plan.Duty.Invariant;
import dev.verge.plan.Slots;
import dev.verge.robustness.Bounds;
import dev.verge.robustness.Chunk;
import dev.verge.robustness.Circuit;
import dev.verge.robustness.CircuitBuilder;
import dev.verge.robustness.Decisions;
import dev.verge.robustness.Keys;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Any formula, by sliding folds: in the order of robustness, and in that of {@link Decisions} to
 * learn when three-valued evaluation settles it. For {@code G p} where p does not look ahead, the
 * first episode tells that.
 */
final class WindowAudit implements Audit {
  private final Duty duty;
  private final Bounds bounds;
  private final @Nullable Circuit decisions;
  private final @Nullable EpisodeFinder finder;
  private final @Nullable SeriesRecorder series;
  private final Coverage coverage;

  /** For {@code G (a -> b)}: {@code G !a}, for as long as it may hold. */
  private @Nullable Circuit unprompted;

  private boolean started;
  private boolean finished;
  private long start;

  /** When the window of {@code G p} closed. */
  private OptionalLong closedAt = OptionalLong.empty();

  WindowAudit(Duty duty, Slots slots, Trail trail, @Nullable SeriesRecorder series) {
    this.duty = duty;
    this.series = series;
    List<Formula> body = duty.invariant().map(Invariant::body).stream().toList();
    List<Formula> tapped = Stream.concat(body.stream(), duty.conclusion().stream()).toList();
    bounds =
        new Bounds(
            () -> CircuitBuilder.robustness(slots).taps(tapped).head(duty.formula()).build());
    unprompted =
        duty.vacuity()
            .map(vacuity -> CircuitBuilder.robustness(slots).head(vacuity.formula()).build())
            .orElse(null);
    decisions =
        body.isEmpty() || Trees.looksAhead(body.getFirst())
            ? CircuitBuilder.decisions(slots).taps(body).head(duty.formula()).build()
            : null;
    finder = body.isEmpty() ? null : new EpisodeFinder(duty, bounds, decisions, trail);
    coverage = new Coverage(duty.formula());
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
    for (int i = row; i < chunk.size() && !coverage.isSettled(); i++) {
      coverage.sample(chunk.time(i));
    }
    if (series != null) {
      series.add(chunk, row, sample);
    }
    if (unprompted != null && !unprompted.areHeadsFinal()) {
      unprompted.add(chunk, row, false);
      unprompted = Keys.isTrue(unprompted.head(0).key()) ? unprompted : null;
    }
    if (finished) {
      return;
    }
    bounds.add(chunk, row);
    if (decisions != null) {
      decisions.addDecisions(chunk, row);
    } else if (closedAt.isEmpty()) {
      closedAt = closing(chunk, row, duty.invariant().orElseThrow().window().to());
    }
    finished =
        (finder == null || finder.scan())
            && bounds.lower().areHeadsFinal()
            && (decisions == null || decisions.areHeadsFinal());
  }

  private OptionalLong closing(Chunk chunk, int row, long distance) {
    return chunk.time(chunk.size() - 1) - start < distance
        ? OptionalLong.empty()
        : IntStream.range(row, chunk.size())
            .mapToLong(chunk::time)
            .filter(time -> time - start >= distance)
            .findFirst();
  }

  @Override
  public long oldest() {
    return finder == null || finished ? Long.MAX_VALUE : finder.oldest();
  }

  @Override
  public Result finish(long end) {
    double[] values = series == null ? new double[0] : series.finish();
    if (!started) {
      return Audit.unstarted(values);
    }
    if (!finished) {
      bounds.finish();
      if (decisions != null) {
        decisions.finish();
      }
    }
    List<Episode> episodes = finder == null ? List.of() : finder.finish();
    long lower = bounds.lower().head(0).key();
    long upper = bounds.upper().head(0).key();
    OptionalLong decidedAt = decidedAt(episodes, lower);
    Verdict verdict = verdict(decidedAt.isPresent(), lower, upper);
    List<Pending> pending = finder == null ? duty.pending(verdict, start) : finder.pending();
    if (unprompted != null) {
      unprompted.finish();
    }
    boolean vacuous = unprompted != null && Keys.isTrue(unprompted.head(0).key());
    return new Result(
        verdict,
        decidedAt,
        false,
        Keys.robustness(lower, upper),
        vacuous,
        duty.isOpen(verdict),
        episodes,
        pending,
        coverage.emptyWindows(end),
        values,
        List.of());
  }

  private OptionalLong decidedAt(List<Episode> episodes, long lower) {
    if (decisions != null) {
      long decision = decisions.head(0).key();
      boolean decided = Decisions.isTrue(decision) || Decisions.isFalse(decision);
      return decided ? OptionalLong.of(start + Decisions.elapsed(decision)) : OptionalLong.empty();
    }
    if (!episodes.isEmpty()) {
      return OptionalLong.of(episodes.getFirst().start());
    }
    return Keys.isTrue(lower) ? closedAt : OptionalLong.empty();
  }

  /** What three-valued evaluation decides is also the truth on the log, under every reading. */
  private static Verdict verdict(boolean decided, long lower, long upper) {
    if (Keys.isTrue(lower)) {
      return decided ? Verdict.SATISFIED : Verdict.CURRENTLY_SATISFIED;
    }
    if (Keys.isTrue(upper)) {
      return Verdict.UNKNOWN;
    }
    return decided ? Verdict.VIOLATED : Verdict.CURRENTLY_VIOLATED;
  }
}
