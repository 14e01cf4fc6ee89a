package dev.verge.runner.report;

import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.logs.ColumnBinding;
import dev.verge.logs.LogOptions;
import dev.verge.logs.TimeStyle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One judged run: a log, or the rows of one key in it.
 *
 * @param key empty if the log is not split by key
 * @param reasons worst first
 * @param byRequirement the same by the requirement that they concern, or under "" for the log;
 *     empty if they are few
 */
public record RunOutcome(
    Specification specification,
    Source source,
    String key,
    Report report,
    List<OutcomeReason> reasons,
    Map<String, List<OutcomeReason>> byRequirement) {

  /** So many reasons are quicker to search than to index. */
  private static final int FEW = 8;

  public RunOutcome(
      Specification specification,
      Source source,
      String key,
      Report report,
      List<OutcomeReason> reasons) {
    this(
        specification,
        source,
        key,
        report,
        reasons,
        reasons.size() <= FEW
            ? Map.of()
            : reasons.stream()
                .collect(
                    Collectors.groupingBy(it -> Objects.requireNonNullElse(it.requirement(), ""))));
  }

  /**
   * Where a run's samples came from.
   *
   * @param cutShort why they stop before their proper end, if they do
   */
  public record Source(
      String name, List<ColumnBinding> bindings, TimeStyle timeStyle, Optional<String> cutShort) {
    public Optional<ColumnBinding> binding(String input) {
      return bindings.stream().filter(binding -> binding.input().equals(input)).findFirst();
    }
  }

  /** Refuses a log with more runs than one process should hold. */
  public static void limitKeys(int keys) {
    if (keys > LogOptions.MOST_KEYS) {
      throw new VergeException(LogOptions.tooManyKeys());
    }
  }

  public Status status() {
    return reasons.isEmpty() ? Status.PASSED : reasons.getFirst().status();
  }

  public Status status(String requirement) {
    List<OutcomeReason> own = reasons(requirement);
    return own.isEmpty() ? Status.PASSED : own.getFirst().status();
  }

  /** A requirement's status, in which an untested one is told from one that passed. */
  public RequirementOutcome outcome(String requirement) {
    for (OutcomeReason reason : reasons(requirement)) {
      if (reason.status() != Status.PASSED
          && !reason.equals(OutcomeReason.neverTested(requirement))) {
        return RequirementOutcome.valueOf(reason.status().name());
      }
    }
    return report.requirement(requirement).vacuous()
        ? RequirementOutcome.UNTESTED
        : RequirementOutcome.PASSED;
  }

  /**
   * The reasons that concern one requirement or, given null, the log as a whole. A run that was cut
   * short counts against each requirement, since any might have failed in the part that is lost.
   */
  public List<OutcomeReason> reasons(@Nullable String requirement) {
    List<OutcomeReason> own =
        byRequirement.getOrDefault(Objects.requireNonNullElse(requirement, ""), List.of());
    for (int index = 0; byRequirement.isEmpty() && index < reasons.size(); index++) {
      if (Objects.equals(reasons.get(index).requirement(), requirement)) {
        own = own.isEmpty() ? new ArrayList<>() : own;
        own.add(reasons.get(index));
      }
    }
    if (requirement == null || source.cutShort().isEmpty()) {
      return own;
    }
    String where = source.cutShort().get();
    return worstFirst(own, List.of(new OutcomeReason(Status.INCONCLUSIVE, requirement, where)));
  }

  /** Whether a requirement passed only because nothing was ever demanded of the run. */
  public boolean isUntested(String requirement) {
    return report.requirement(requirement).vacuous() && status(requirement) == Status.PASSED;
  }

  /** The least margin of any requirement; NaN if none has one. */
  public double margin() {
    return least(Result::margin);
  }

  /** Likewise the least robustness. */
  double robustness() {
    return least(Result::robustness);
  }

  private double least(ToDoubleFunction<Result> figure) {
    double least = Double.NaN;
    for (Result result : report.requirements().values()) {
      double value = figure.applyAsDouble(result);
      least = Double.isNaN(least) ? value : Double.isNaN(value) ? least : Math.min(least, value);
    }
    return least;
  }

  /** The same run, with more that stands against it. */
  RunOutcome with(List<OutcomeReason> more) {
    return new RunOutcome(specification, source, key, report, worstFirst(reasons, more));
  }

  private static List<OutcomeReason> worstFirst(
      List<OutcomeReason> some, List<OutcomeReason> more) {
    return Stream.concat(some.stream(), more.stream())
        .sorted(Comparator.comparing(OutcomeReason::status))
        .toList();
  }

  /** The log's name, and the key if there is one. */
  public String title() {
    return title(source.name(), key);
  }

  public static String title(String log, String key) {
    return key.isEmpty() ? log : log + " [" + key + "]";
  }

  /** A requirement's verdict and margin, in the words of the text report. */
  public String headline(String requirement) {
    return new TextResult(new TerminalStyle(false), false, this, requirement).verdict();
  }

  /** What else the text report says of a requirement, apart from its episodes. */
  public List<String> remarks(String requirement) {
    return new TextResult(new TerminalStyle(false), false, this, requirement).remarks();
  }

  ValueFormat figures() {
    return new ValueFormat(source.timeStyle());
  }
}
