package dev.verge.cli;

import dev.verge.Sampling;
import dev.verge.VergeException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How probabilities are found. */
final class SamplingArguments {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Where random draws start (default: 0).")
  private long seed;

  @Option(
      names = "--confidence",
      paramLabel = "LEVEL",
      description = "Of the interval around each probability (default: 0.99).")
  private @Nullable Double confidence;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Draw this many runs, and not as many as it takes.")
  private @Nullable Integer runs;

  @Option(
      names = "--interval",
      paramLabel = "KIND",
      description = "For a fixed number of runs: clopper-pearson (the default) or wilson.")
  private String interval = "clopper-pearson";

  @Option(names = "--no-exact", description = "Sample even where a probability can be calculated.")
  private boolean sampled;

  Sampling sampling() {
    Sampling sampling = Sampling.defaults().withSeed(seed).withExact(!sampled).withInterval(kind());
    sampling = confidence == null ? sampling : sampling.withConfidence(confidence);
    return runs == null ? sampling : sampling.withRuns(runs);
  }

  private Sampling.Interval kind() {
    return switch (interval.toLowerCase(Locale.ROOT)) {
      case "clopper-pearson" -> Sampling.Interval.CLOPPER_PEARSON;
      case "wilson" -> {
        if (runs == null) {
          throw new VergeException("--interval wilson is for a fixed size: add --runs N");
        }
        yield Sampling.Interval.WILSON;
      }
      default ->
          throw new VergeException("--interval is clopper-pearson or wilson, not " + interval);
    };
  }
}
