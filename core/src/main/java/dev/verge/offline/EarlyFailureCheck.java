package dev.verge.offline;

import dev.verge.Hops;
import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result;
import dev.verge.Result.Episode;
import dev.verge.engine.dense.ChunkRowReader;
import dev.verge.engine.dense.DenseLiteral;
import dev.verge.engine.result.EpisodeCollector;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.engine.verdict.EarlyFailures;
import dev.verge.engine.window.Chunk;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.LeafSlots;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the {@link EarlyFailures} of {@code G p} to the audit of the samples from its start on. */
final class EarlyFailureCheck implements RequirementCheck {
  private final CompiledRequirement compiled;
  private final WitnessHistory trail;
  private final EpisodeCollector episodes;
  private final RequirementCheck rest;
  private final EarlyFailures early;
  private final ChunkRowReader columns;

  /** The sample being judged, the time of the last one before the start, and that of the start. */
  private long sample;

  private long lastEarly;
  private long unclosed = Long.MAX_VALUE;
  private long start = Long.MAX_VALUE;

  EarlyFailureCheck(
      CompiledRequirement compiled,
      LeafSlots slots,
      WitnessHistory trail,
      EpisodeCollector episodes,
      RequirementCheck rest) {
    this.compiled = compiled;
    this.trail = trail;
    this.episodes = episodes;
    this.rest = rest;
    early = new EarlyFailures(compiled, slots);
    early.onEpisode(new Collector());
    columns =
        new ChunkRowReader(
            Stream.of(
                    Stream.of(compiled.formula()),
                    compiled.marginBody().filter(unused -> isImmediate()).stream(),
                    compiled.literals().stream().flatMap(DenseLiteral::needs))
                .flatMap(formulas -> formulas)
                .flatMap(formula -> Trees.leaves(formula).stream())
                .mapToInt(slots)
                .toArray());
  }

  private boolean isImmediate() {
    return !compiled.isDense() && !Trees.looksAhead(compiled.invariant().orElseThrow().body());
  }

  /** Takes so many of a chunk's rows from before the start; the first is that sample of the log. */
  void addEarly(Chunk chunk, int rows, long first) {
    lastEarly = chunk.time(rows - 1);
    judge(chunk, 0, rows, first);
  }

  @Override
  public void add(Chunk chunk, int row, long first) {
    if (start == Long.MAX_VALUE) {
      start = chunk.time(row);
      early.start(start, null);
    }
    if (!early.isOver()) {
      judge(chunk, row, chunk.size(), first);
    }
    rest.add(chunk, row, first);
  }

  private void judge(Chunk chunk, int from, int to, long first) {
    columns.open(chunk);
    if (chunk.time(from) > unclosed) {
      early.advance(unclosed);
    }
    // The next chunk may start at the same instant.
    unclosed = to == chunk.size() ? chunk.time(to - 1) : Long.MAX_VALUE;
    for (int row = from; row < to && !early.isOver(); row++) {
      long time = chunk.time(row);
      sample = first + row - from;
      columns.read(row);

      boolean tied = row + 1 == chunk.size() || chunk.time(row + 1) == time;
      early.sample(time, tied ? time - 1 : time, columns.lower, columns.upper);
    }
  }

  @Override
  public long oldest() {
    return rest.oldest();
  }

  @Override
  public Result finish(long end) {
    early.advance(end);
    early.finish();
    ResultBuilder draft = new ResultBuilder(rest.finish(end));
    draft.episodes = episodes.listed();
    early.amend(draft);
    return draft.result();
  }

  private final class Collector implements EpisodeListener {
    private Map<String, Object> values = Map.of();

    @Override
    public void started(long from) {
      values = isImmediate() ? trail.values(compiled.witnesses(), sample) : Map.of();
    }

    @Override
    public void ended(long from, long to, double robustness) {
      ended(from, to, robustness, robustness, null, null);
    }

    @Override
    public void ended(
        long from,
        long to,
        double robustness,
        double margin,
        @Nullable Hops none,
        @Nullable Hops neither) {
      OptionalDouble shortfall =
          compiled.conclusion().isPresent() ? OptionalDouble.of(margin) : OptionalDouble.empty();
      Episode episode =
          new Episode(
              from, to, robustness, margin, shortfall, from, values, null, null, null, Map.of());
      if (to == lastEarly && start != Long.MAX_VALUE) {
        episodes.addUnfinished(episode, start);
      } else {
        episodes.add(episode);
      }
    }
  }
}
