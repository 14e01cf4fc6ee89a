package dev.verge.cli;

import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.runner.evidence.Baseline;
import dev.verge.runner.evidence.BaselineReader;
import dev.verge.runner.evidence.Evidence;
import dev.verge.runner.evidence.LossLimit;
import dev.verge.runner.evidence.RegressionGate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The earlier report with which a check is compared, and what may have changed since. */
final class BaselineArguments {
  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Show what has changed since this earlier --json report.")
  private @Nullable Path file;

  @Option(
      names = "--max-loss",
      paramLabel = "[NAME=]X",
      description =
          "Fail if a requirement of the baseline no longer passes, or its margin fell by more than"
              + " X, such as 0.5 or 10%%. It may be repeated.")
  private List<String> limits = new ArrayList<>();

  @Option(
      names = "--allow-missing",
      description = "With --max-loss: pass although a log or requirement of the baseline is gone.")
  private boolean allowMissing;

  /** Reads the baseline, so that a fault shows before any log is judged. Returns the comparing. */
  UnaryOperator<Evidence> read() {
    if (allowMissing && limits.isEmpty()) {
      throw new VergeException("--allow-missing goes with --max-loss");
    } else if (file == null && !limits.isEmpty()) {
      throw new VergeException("--max-loss goes with --baseline");
    } else if (file == null) {
      return UnaryOperator.identity();
    }
    RegressionGate gate = gate();
    Baseline baseline = BaselineReader.read(file);
    return evidence -> evidence.comparedWith(baseline, gate);
  }

  Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** Returns the specification, unless a limit is for a requirement that it lacks. */
  Specification requireNames(Specification specification) {
    gate().requireNames(specification);
    return specification;
  }

  private RegressionGate gate() {
    return new RegressionGate(limits.stream().map(LossLimit::parse).toList(), allowMissing);
  }
}
