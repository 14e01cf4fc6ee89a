package dev.verge.result;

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
public final class Draft {
  public boolean conditional;
  public double robustness;
  public boolean vacuous;
  public List<Episode> episodes = List.of();
  public List<Pending> pending = List.of();
  public List<String> emptyWindows = List.of();
  public double[] series = {};
  public List<String> notes = List.of();
  public @Nullable Hops hops;
  public double[] hopsSeries = {};
  public @Nullable Estimate estimate;

  private final Verdict verdict;
  private final OptionalLong decidedAt;
  private final boolean open;

  public Draft(Verdict verdict, OptionalLong decidedAt, double robustness, boolean open) {
    this.verdict = verdict;
    this.decidedAt = decidedAt;
    this.robustness = robustness;
    this.open = open;
  }

  public Draft(Result from) {
    this(from.verdict(), from.decidedAt(), from.robustness(), from.open());
    conditional = from.conditional();
    vacuous = from.vacuous();
    episodes = from.episodes();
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
        vacuous,
        open,
        episodes,
        pending,
        emptyWindows,
        series,
        notes,
        hops,
        hopsSeries,
        estimate);
  }
}
