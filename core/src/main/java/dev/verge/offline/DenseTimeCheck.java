package dev.verge.offline;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result;
import dev.verge.Result.Episode;
import dev.verge.Verdict;
import dev.verge.engine.dense.ChunkRowReader;
import dev.verge.engine.dense.EpisodeMinima;
import dev.verge.engine.dense.InitialRobustness;
import dev.verge.engine.result.EpisodeCollector;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.engine.state.LongQueue;
import dev.verge.engine.verdict.DenseTimeTracker;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.engine.verdict.VerdictTrackers;
import dev.verge.engine.window.Chunk;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.LeafSlots;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One requirement in dense time, on a recorded log. */
final class DenseTimeCheck implements RequirementCheck {
  private final CompiledRequirement compiled;
  private final DenseTimeTracker judge;
  private final @Nullable VerdictTracker vacuity;
  private final @Nullable InitialRobustness head;
  private final @Nullable InitialRobustness marginHead;
  private final ChunkRowReader columns;
  private final WitnessHistory trail;
  private final @Nullable SeriesRecorder series;
  private final EpisodeCollector episodes;

  /** The places on the curve of the samples that an episode may yet be worst at. */
  private final LongQueue samples = new LongQueue();

  private long firstSample = -1;
  private boolean finished;
  private long valuesTime = -1;
  private Map<String, Object> values = Map.of();

  DenseTimeCheck(
      CompiledRequirement compiled,
      LeafSlots slots,
      WitnessHistory trail,
      EpisodeCollector episodes,
      @Nullable SeriesRecorder series) {
    this.compiled = compiled;
    this.trail = trail;
    this.episodes = episodes;
    this.series = series;
    judge = DenseTimeTracker.recorded(compiled, slots);
    vacuity = VerdictTrackers.vacuity(compiled, slots).map(Supplier::get).orElse(null);
    head = judge.gauge == null ? new InitialRobustness(compiled.formula(), judge.stretches) : null;
    marginHead =
        head == null
            ? null
            : compiled.margin().map(it -> new InitialRobustness(it, judge.stretches)).orElse(null);
    columns = new ChunkRowReader(judge.stretches.slots());
    judge.onEpisode(new Collector());
  }

  @Override
  public void add(Chunk chunk, int from, long sample) {
    if (series != null) {
      series.add(chunk, from, sample);
    }
    if (finished) {
      return;
    }
    firstSample = firstSample < 0 ? sample : firstSample;
    columns.open(chunk);
    for (int row = from; row < chunk.size(); row++) {
      long time = chunk.time(row);
      columns.read(row);
      judge.sample(time, time, columns.lower, columns.upper);
      if (vacuity != null && !vacuity.isDecided()) {
        vacuity.sample(time, time, columns.lower, columns.upper);
      }
      if (head != null) {
        head.add();
        if (marginHead != null) {
          marginHead.add();
        }
      } else {
        samples.add(judge.stretches.clock());
      }
    }
    if (head != null) {
      finished = head.advance();
      finished &= marginHead == null || marginHead.advance();
    } else {
      measure(Objects.requireNonNull(judge.gauge));
    }
  }

  private void measure(EpisodeMinima gauge) {
    gauge.advance(false);
    if (gauge.isInEpisode()) {
      lookUp(gauge.margin.time());
    }
    samples.dropBefore(sampleAt(gauge.time()));
    finished = gauge.isPast() && !gauge.isInEpisode();
  }

  /** The last sample at or before a place on the curve. */
  private long sampleAt(long time) {
    return samples.search(time + 1) - 1;
  }

  private void lookUp(long time) {
    if (time != valuesTime) {
      valuesTime = time;
      values = trail.values(compiled.witnesses(), firstSample + sampleAt(time));
    }
  }

  @Override
  public long oldest() {
    return head != null || finished ? Long.MAX_VALUE : firstSample + samples.start();
  }

  @Override
  public Result finish(long end) {
    double[] all = series == null ? new double[0] : series.finish();
    if (firstSample < 0) {
      return RequirementCheck.unstarted(all);
    }
    if (!finished) {
      judge.advance(end);
    }
    Verdict verdict = judge.verdict();
    List<Result.Pending> pending = judge.pending();
    boolean open =
        compiled.isOpen(verdict)
            || (verdict == Verdict.CURRENTLY_SATISFIED && judge.lacksWitness());
    judge.finish();
    double robustness = head == null ? judge.robustness() : head.finish();
    Verdict never = vacuity == null ? Verdict.UNKNOWN : vacuity.verdict();
    ResultBuilder draft = new ResultBuilder(verdict, judge.decidedAt(), robustness, open);
    draft.margin =
        head == null ? judge.leastMargin() : marginHead == null ? robustness : marginHead.finish();
    draft.vacuous = never == Verdict.SATISFIED || never == Verdict.CURRENTLY_SATISFIED;
    draft.episodes = episodes.listed();
    draft.pending = pending;
    draft.series = all;
    return draft.result();
  }

  private final class Collector implements EpisodeListener {
    @Override
    public void started(long start) {}

    @Override
    public void ended(long start, long end, double robustness) {
      EpisodeMinima gauge = Objects.requireNonNull(judge.gauge);
      lookUp(gauge.margin.time());
      OptionalDouble shortfall =
          compiled.conclusion().isPresent()
              ? OptionalDouble.of(gauge.shortfall.value())
              : OptionalDouble.empty();
      double margin = Math.min(0, gauge.margin.value());
      long worstAt = judge.stretches.origin() + gauge.margin.time();
      episodes.add(
          new Episode(
              start,
              end,
              robustness,
              margin,
              shortfall,
              worstAt,
              values,
              null,
              null,
              null,
              Map.of()));
    }
  }
}
