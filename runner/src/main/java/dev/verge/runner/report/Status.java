package dev.verge.runner.report;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** The outcome of a requirement, a run or a whole command, worst first. */
public enum Status {
  ERROR(2),
  VIOLATED(1),
  /** The data does not tell. */
  INCONCLUSIVE(4),
  /** The run ended too soon. */
  OPEN(3),
  PASSED(0);

  private final int exitCode;

  Status(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Status worst(Stream<Status> statuses) {
    return statuses.min(Comparator.naturalOrder()).orElse(PASSED);
  }
}
