package dev.verge.bench;

import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Specification;
import java.util.concurrent.Callable;

/** Checks of one requirement with {@code P}: on one thread, with exact shortcuts off. */
final class ProbabilityChecks {
  private static final int RUNS = 5000;
  private static final int SAMPLES = 1000;
  private static final int PLAIN_RUNS = 100_000;
  private static final String PAIR =
      "noise x + normal(0, %1$s)\nnoise y + normal(0, %1$s)\nrequire r: P>=0.95 (G x > y - 25)";
  private static final String DRIFTING =
      "noise x + drift(1, 20)\nrequire r: P<=1e-7 (F[0,100] x > 17.7)";
  private static final Sampling SAMPLED = Sampling.defaults().withExact(false).withThreads(1);

  private ProbabilityChecks() {}

  static void register(Workloads all) {
    ensemble(all, "ensemble", "noise x + normal(0, 1)\nrequire r: P>=0.95 (G x > -14)");
    ensemble(all, "ensemble-pair", PAIR.formatted(1));
    // The noise is so large that no draw can be skipped.
    ensemble(all, "ensemble-close", PAIR.formatted(30));
    // A probability near 1e-8 until it is decided, over a million plain runs of the same.
    Jmh.Task rare = all.task(1, () -> check(DRIFTING, 101, SAMPLED));
    Jmh.Task plain = all.task(PLAIN_RUNS, () -> check(DRIFTING, 101, SAMPLED.withRuns(PLAIN_RUNS)));
    all.put("rare", () -> rare.nanos() / (plain.nanos() * 1e6));
  }

  /** The figure is nanoseconds for each run and sample of the log. */
  private static void ensemble(Workloads all, String name, String text) {
    all.put(
        name, all.task(RUNS * SAMPLES, () -> check(text, SAMPLES, SAMPLED.withRuns(RUNS)))::nanos);
  }

  private static Callable<?> check(String text, int samples, Sampling sampling) {
    Specification specification = Specification.parse(text);
    Log log = new SineSignals(samples).regular();
    Options options = Options.defaults().withSampling(sampling);
    return () -> specification.check(log, options);
  }
}
