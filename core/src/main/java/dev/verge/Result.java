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
 * @param vacuous whether the premise of {@code G (a -> b)} never held
 * @param open whether the run ended too soon: an obligation or deadline is open, or the requirement
 *     looks a bounded time ahead and is undecided
 * @param pending the earliest open obligations, at most {@link #MAX_PENDING}
 * @param emptyWindows the operators, such as {@code G[1ms, 5ms]}, whose window never held a sample
 *     although the run covers it
 * @param series robustness at every sample, if {@link Options#series} asked for it; else empty
 * @param notes remarks in plain words, such as that the requirement can never be violated
 * @param hops what goes with the robustness, and outranks it, if the formula mentions a mode
 * @param hopsSeries the {@link Hops#count} for each value of the series; else empty
 * @param estimate the probability, if the requirement has a {@code P} and has started
 */
@SuppressWarnings("ArrayRecordComponent")
public record Result(
    Verdict verdict,
    OptionalLong decidedAt,
    boolean conditional,
    double robustness,
    boolean vacuous,
    boolean open,
    List<Episode> episodes,
    List<Pending> pending,
    List<String> emptyWindows,
    double[] series,
    List<String> notes,
    @Nullable Hops hops,
    double[] hopsSeries,
    @Nullable Estimate estimate) {
  public static final int MAX_PENDING = 1000;

  /**
   * A maximal run of samples at which the p of {@code G p} is certainly false.
   *
   * @param robustness p's least robustness; NaN where missing data leaves it open
   * @param shortfall for {@code G (a -> b)}, the least robustness of b
   * @param worstAt the first sample with the least shortfall or, without one, the least robustness
   * @param values the requirement's inputs and environment states at that sample, by name, as
   *     {@link Output#exact} gives them, with NaN for what is not known
   * @param hops what goes with the robustness, if the formula mentions a mode
   * @param shortfallHops likewise for the shortfall
   */
  public record Episode(
      long start,
      long end,
      double robustness,
      OptionalDouble shortfall,
      long worstAt,
      Map<String, Object> values,
      @Nullable Hops hops,
      @Nullable Hops shortfallHops) {
    /** How badly it failed, in the unit of the consequence if there is one. */
    public double depth() {
      return shortfall.orElse(robustness);
    }

    /** What goes with the {@link #depth}, if the formula mentions a mode. */
    public @Nullable Hops depthHops() {
      return shortfall.isPresent() ? shortfallHops : hops;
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

  /** An obligation that arose at {@code since} and is still open. */
  public record Pending(long since, OptionalLong deadline) {}
}
