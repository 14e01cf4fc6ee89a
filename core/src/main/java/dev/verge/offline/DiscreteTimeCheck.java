package dev.verge.offline;

import dev.verge.Result;
import dev.verge.Verdict;
import dev.verge.engine.result.EpisodeCollector;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.engine.window.Chunk;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.engine.window.WindowCircuit;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.EmptyWindowFinder;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One requirement whose time is the samples, on a recorded log. */
final class DiscreteTimeCheck implements RequirementCheck {
  private final CompiledRequirement compiled;
  private final FormulaEvaluator evaluator;

  /** Finds the margin as its robustness, if the valuation does not find both. */
  private final @Nullable FormulaEvaluator margin;

  private final @Nullable SeriesRecorder series;
  private final EmptyWindowFinder coverage;

  /** For {@code G (a -> b)}: {@code G !a}, for as long as it may hold. */
  private @Nullable WindowCircuit unprompted;

  private OptionalLong start = OptionalLong.empty();

  DiscreteTimeCheck(
      RequirementCircuits circuits,
      WitnessHistory trail,
      EpisodeCollector episodes,
      @Nullable SeriesRecorder series) {
    compiled = circuits.compiled;
    this.series = series;
    evaluator =
        circuits.isResponse
            ? new ResponseEvaluator(circuits.bodyHorizon, circuits.bounds)
            : new WindowEvaluator(circuits, trail, episodes);
    margin =
        circuits.responseMargin == null
            ? null
            : new ResponseEvaluator(circuits.bodyHorizon, circuits.responseMargin);
    unprompted = circuits.unprompted;
    coverage = circuits.coverage;
  }

  @Override
  public void add(Chunk chunk, int row, long sample) {
    start = start.isPresent() ? start : OptionalLong.of(chunk.time(row));
    for (int i = row; i < chunk.size() && !coverage.isSettled(); i++) {
      coverage.sample(chunk.time(i));
    }
    if (series != null) {
      series.add(chunk, row, sample);
    }
    if (unprompted != null && !unprompted.areHeadsFinal()) {
      unprompted.add(chunk, row, false);
      unprompted = RobustnessBits.isTrue(unprompted.head(0).key()) ? unprompted : null;
    }
    evaluator.add(chunk, row, sample);
    if (margin != null) {
      margin.add(chunk, row, sample);
    }
  }

  @Override
  public long oldest() {
    return evaluator.oldest();
  }

  @Override
  public Result finish(long end) {
    double[] values = series == null ? new double[0] : series.finish();
    if (start.isEmpty()) {
      return RequirementCheck.unstarted(values);
    }
    if (unprompted != null) {
      unprompted.finish();
    }
    FormulaEvaluator.Outcome outcome = evaluator.finish(end);
    Verdict verdict = verdict(outcome);
    ResultBuilder draft =
        new ResultBuilder(
            verdict,
            outcome.decidedAt(),
            RobustnessBits.robustness(outcome.lower(), outcome.upper()),
            compiled.isOpen(verdict)
                || (verdict == Verdict.CURRENTLY_SATISFIED && outcome.lacksWitness()));
    draft.margin = (margin == null ? outcome : margin.finish(end)).margin();
    draft.vacuous = unprompted != null && RobustnessBits.isTrue(unprompted.head(0).key());
    draft.episodes = outcome.episodes();
    draft.pending =
        compiled.invariant().isPresent()
            ? outcome.pending()
            : compiled.pending(verdict, start.getAsLong());
    draft.emptyWindows = coverage.emptyWindows(end);
    draft.series = values;
    return draft.result();
  }

  /** What three-valued evaluation decides is also the truth on the log, under every reading. */
  private static Verdict verdict(FormulaEvaluator.Outcome outcome) {
    boolean decided = outcome.decidedAt().isPresent();
    if (RobustnessBits.isTrue(outcome.lower())) {
      return decided ? Verdict.SATISFIED : Verdict.CURRENTLY_SATISFIED;
    }
    if (RobustnessBits.isTrue(outcome.upper())) {
      return Verdict.UNKNOWN;
    }
    return decided ? Verdict.VIOLATED : Verdict.CURRENTLY_VIOLATED;
  }
}
