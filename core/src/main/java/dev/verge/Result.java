package dev.verge;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a run showed of one requirement.
 *
 * @param decidedAt when the verdict became permanent
 * @param conditional whether it is permanent only because of {@code assuming}
 * @param robustness at the first sample; NaN where missing data leaves it open, and from a {@link
 *     Monitor} unless the requirement is {@code G p} and p does not look ahead
 * @param margin the robustness with the left side of every {@code ->} counted by its truth alone.
 *     It is in the unit of what is demanded, and infinite where nothing was
 * @param vacuous whether the premise of {@code G (a -> b)} never held
 * @param open whether the run ended too soon: an obligation or deadline is open, or the requirement
 *     looks a bounded time ahead and is undecided
 * @param unlisted the episodes past {@link Options#listLimit}, if there are any
 * @param pending the earliest open obligations, at most {@link #MAX_PENDING}
 * @param emptyWindows the operators, such as {@code G[1ms, 5ms]}, whose window never held a sample
 *     although the run covers it
 * @param series robustness at every sample, if {@link Options#series} asked for it; else empty
 * @param notes remarks in plain words, such as that the requirement can never be violated
 * @param hops what goes with the robustness, and outranks it, if the formula mentions a mode
 * @param marginHops likewise for the margin
 * @param hopsSeries the {@link Hops#count} for each value of the series; else empty
 * @param estimate the probability, if the requirement has a {@code P} and has started
 */
@SuppressWarnings("ArrayRecordComponent")
public record Result(
    Verdict verdict,
    OptionalLong decidedAt,
    boolean conditional,
    double robustness,
    double margin,
    boolean vacuous,
    boolean open,
    List<Episode> episodes,
    @Nullable Unlisted unlisted,
    List<Pending> pending,
    List<String> emptyWindows,
    double[] series,
    List<String> notes,
    @Nullable Hops hops,
    @Nullable Hops marginHops,
    double[] hopsSeries,
    @Nullable Estimate estimate) {
  public static final int MAX_PENDING = 1000;

  /**
   * A maximal run of samples at which the p of {@code G p} is certainly false.
   *
   * @param robustness p's least robustness; NaN where missing data leaves it open
   * @param margin p's least margin
   * @param shortfall for {@code G (a -> b)}, the least robustness of b
   * @param worstAt the first sample with the least margin
   * @param values the requirement's inputs and environment states at that sample, by name, as
   *     {@link Output#exact} gives them, with NaN for what is not known
   * @param hops what goes with the robustness, if the formula mentions a mode
   * @param marginHops likewise for the margin
   * @param shortfallHops likewise for the shortfall
   * @param objects under {@code G forall}, the identity of each variable's object, by its name
   */
  public record Episode(
      long start,
      long end,
      double robustness,
      double margin,
      OptionalDouble shortfall,
      long worstAt,
      Map<String, Object> values,
      @Nullable Hops hops,
      @Nullable Hops marginHops,
      @Nullable Hops shortfallHops,
      Map<String, String> objects) {

    /** How badly it failed: the margin. */
    public double depth() {
      return margin;
    }

    /** What goes with the {@link #depth}, if the formula mentions a mode. */
    public @Nullable Hops depthHops() {
      return marginHops;
    }

    /** Orders episodes by their depth, the worst first. */
    public static int compareDepth(Episode one, Episode other) {
      int byHops = Double.compare(one.depthCount(), other.depthCount());
      return byHops != 0 ? byHops : Double.compare(one.depth(), other.depth());
    }

    private double depthCount() {
      Hops deepest = depthHops();
      return deepest == null ? 0 : deepest.count();
    }
  }

  /**
   * Episodes that are only counted.
   *
   * @param nanos how long they last together
   * @param spans stretches that cover all episodes, listed or not, to a 500th of the run
   */
  public record Unlisted(long count, long nanos, List<Span> spans) {
    /** From one time to another. */
    public record Span(long start, long end) {}
  }

  /** An obligation that arose at {@code since} and is still open. */
  public record Pending(long since, OptionalLong deadline) {}
}
