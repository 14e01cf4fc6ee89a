package dev.verge.engine.hybrid;

import dev.verge.Hops;
import dev.verge.Requirement.EpisodeListener;
import dev.verge.Requirement.RobustnessListener;
import dev.verge.Result;
import dev.verge.Result.Episode;
import dev.verge.engine.result.ResultBuilder;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Turns what the engines give, in which each robustness is a packed pair, into what users get. */
public final class HybridResults {
  private HybridResults() {}

  /** The result's series is used up. */
  public static Result result(HybridEncoding scale, Result packed) {
    double[] series = packed.series();
    double[] hops = new double[series.length];
    for (int sample = 0; sample < series.length; sample++) {
      double pair = series[sample];
      // A window's extremum lasts for many samples.
      int from = sample;
      while (sample + 1 < series.length && series[sample + 1] == pair) {
        sample++;
      }
      Arrays.fill(hops, from, sample + 1, scale.count(pair));
      Arrays.fill(series, from, sample + 1, scale.robustness(pair));
    }
    ResultBuilder draft = new ResultBuilder(packed);
    draft.robustness = scale.robustness(packed.robustness());
    draft.hops = scale.hops(packed.robustness());
    draft.margin = scale.robustness(packed.margin());
    draft.marginHops = scale.hops(packed.margin());
    draft.episodes = packed.episodes().stream().map(episode -> episode(scale, episode)).toList();
    draft.hopsSeries = hops;
    return draft.result();
  }

  private static Episode episode(HybridEncoding scale, Episode packed) {
    OptionalDouble shortfall = packed.shortfall();
    return new Episode(
        packed.start(),
        packed.end(),
        scale.robustness(packed.robustness()),
        scale.robustness(packed.margin()),
        shortfall.stream().map(scale::robustness).findFirst(),
        packed.worstAt(),
        packed.values(),
        scale.hops(packed.robustness()),
        scale.hops(packed.margin()),
        shortfall.isPresent() ? scale.hops(shortfall.getAsDouble()) : null,
        Map.of());
  }

  public static RobustnessListener listener(HybridEncoding scale, RobustnessListener user) {
    return (time, pair) -> user.accept(time, scale.robustness(pair), scale.count(pair));
  }

  public static EpisodeListener listener(HybridEncoding scale, EpisodeListener user) {
    return new EpisodeListener() {
      @Override
      public void started(long start) {
        user.started(start);
      }

      @Override
      public void ended(long start, long end, double pair) {
        ended(start, end, pair, pair, null, null);
      }

      @Override
      public void ended(
          long start,
          long end,
          double pair,
          double margin,
          @Nullable Hops none,
          @Nullable Hops neither) {
        user.ended(
            start,
            end,
            scale.robustness(pair),
            scale.robustness(margin),
            scale.hops(pair),
            scale.hops(margin));
      }
    };
  }
}
