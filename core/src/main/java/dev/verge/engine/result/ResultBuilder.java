package dev.verge.engine.result;

import dev.verge.Estimate;
import dev.verge.Hops;
import dev.verge.Result;
import dev.verge.Result.Episode;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A {@link Result} in the making. What is not set is false, empty or absent. */
public final class ResultBuilder {
  private static final double[] NO_SERIES = {};

  public boolean conditional;
  public double robustness;

  /** The robustness with which the draft was made, until it is set. */
  public double margin;

  public boolean vacuous;
  public List<Episode> episodes = List.of();
  public Result.@Nullable Unlisted unlisted;
  public List<Pending> pending = List.of();
  public List<String> emptyWindows = List.of();
  public double[] series = NO_SERIES;
  public List<String> notes = List.of();
  public @Nullable Hops hops;
  public @Nullable Hops marginHops;
  public double[] hopsSeries = NO_SERIES;
  public @Nullable Estimate estimate;

  public Verdict verdict;
  public OptionalLong decidedAt;
  public boolean open;

  public ResultBuilder(Verdict verdict, OptionalLong decidedAt, double robustness, boolean open) {
    this.verdict = verdict;
    this.decidedAt = decidedAt;
    this.robustness = robustness;
    margin = robustness;
    this.open = open;
  }

  public ResultBuilder(Result from) {
    this(from.verdict(), from.decidedAt(), from.robustness(), from.open());
    conditional = from.conditional();
    margin = from.margin();
    marginHops = from.marginHops();
    vacuous = from.vacuous();
    episodes = from.episodes();
    unlisted = from.unlisted();
    pending = from.pending();
    emptyWindows = from.emptyWindows();
    series = from.series();
    notes = from.notes();
    hops = from.hops();
    hopsSeries = from.hopsSeries();
    estimate = from.estimate();
  }

  public Result result() {
    return new Result(
        verdict,
        decidedAt,
        conditional,
        robustness,
        margin,
        vacuous,
        open,
        episodes,
        unlisted,
        pending,
        emptyWindows,
        series,
        notes,
        hops,
        marginHops,
        hopsSeries,
        estimate);
  }
}
