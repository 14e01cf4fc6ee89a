package dev.verge.engine.probability.prediction;

import dev.verge.Sampling;
import dev.verge.engine.probability.statistics.BinomialIntervals;
import dev.verge.plan.PredictionPlan;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** What the monitors of one simulated risk share, as long as they sample in the same way. */
public final class SamplingTables {
  private static final int RUNS = 1024;

  /** Keeps a plan's latest tables. */
  private static final class Latest {
    @Nullable SamplingTables tables;
  }

  private final PredictionPlan plan;
  private final Sampling sampling;

  /** By the number of runs that fail, the bits of the top of the interval; 0 until it is needed. */
  private final AtomicLongArray tops;

  private @Nullable DrawTable draws;

  private SamplingTables(PredictionPlan plan, Sampling sampling) {
    this.plan = plan;
    this.sampling = sampling;
    tops = new AtomicLongArray(runs(sampling) + 1);
  }

  static SamplingTables of(PredictionPlan plan, Sampling sampling) {
    Latest latest = plan.runs().compiled(Latest.class, unused -> new Latest());
    synchronized (latest) {
      if (latest.tables == null || !latest.tables.sampling.equals(sampling)) {
        latest.tables = new SamplingTables(plan, sampling);
      }
      return latest.tables;
    }
  }

  static int runs(Sampling sampling) {
    return sampling.runs().orElse(RUNS);
  }

  /** The risk to report if so many runs fail. */
  public static double top(Sampling sampling, int failures) {
    return new BinomialIntervals(sampling.interval(), runs(sampling), 1 - sampling.confidence())
        .high(failures);
  }

  double top(int failures) {
    if (tops.get(failures) == 0) {
      tops.set(failures, Double.doubleToRawLongBits(top(sampling, failures)));
    }
    return Double.longBitsToDouble(tops.get(failures));
  }

  /** The most runs that may fail with the risk no higher than a level, or 0 if none may. */
  int tolerated(double level) {
    int good = 0;
    for (int bad = tops.length(); bad - good > 1; ) {
      int middle = (good + bad) >>> 1;
      if (level >= 1 || top(middle) <= level) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    return good;
  }

  synchronized DrawTable draws() {
    if (draws == null) {
      draws = new DrawTable(plan, sampling.seed(), runs(sampling));
    }
    return draws;
  }
}
