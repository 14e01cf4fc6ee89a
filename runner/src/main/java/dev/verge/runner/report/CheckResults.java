package dev.verge.runner.report;

import dev.verge.Result;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one command judged.
 *
 * @param several whether the logs are reported as a set, even if the set has one member
 * @param keyed whether each log is split by a key; if not, a readable log has exactly one run
 * @param objections what a comparison with a baseline holds against the check as a whole
 */
public record CheckResults(
    List<Log> logs, boolean several, boolean keyed, List<OutcomeReason> objections) {
  public CheckResults(List<Log> logs, boolean several, boolean keyed) {
    this(logs, several, keyed, List.of());
  }

  public CheckResults withObjections(List<OutcomeReason> reasons) {
    return new CheckResults(logs, several, keyed, reasons);
  }

  /** The run of a check of one log without keys, with the objections among its reasons. */
  public RunOutcome onlyRun() {
    return runs().getFirst().with(objections);
  }

  /** A log's runs, or why it could not be judged. */
  public record Log(String name, List<RunOutcome> runs, @Nullable String error) {
    public static Log of(String name, List<RunOutcome> runs) {
      return new Log(name, runs, null);
    }

    public static Log unreadable(String name, String error) {
      return new Log(name, List.of(), error);
    }

    public Status status() {
      return error == null ? Status.worst(runs.stream().map(RunOutcome::status)) : Status.ERROR;
    }
  }

  /**
   * How one requirement did over all runs.
   *
   * @param exercised the runs that tested it: those in which it was not vacuous
   * @param untested those of the passed runs that did not test it
   * @param worst the run in which it had the least margin
   * @param robustness its least robustness in any run
   */
  public record Tally(
      String requirement,
      Map<Status, Long> statuses,
      long exercised,
      long untested,
      RunOutcome worst,
      double robustness) {
    public long count(Status status) {
      return statuses.getOrDefault(status, 0L);
    }

    public double margin() {
      return worst.report().requirement(requirement).margin();
    }
  }

  public Status status() {
    return Status.worst(
        Stream.concat(
            logs.stream().map(Log::status), objections.stream().map(OutcomeReason::status)));
  }

  public List<RunOutcome> runs() {
    return logs.stream().flatMap(log -> log.runs().stream()).toList();
  }

  /** The same findings, in which a requirement that no run tested keeps each from passing. */
  public CheckResults requiringTests() {
    List<OutcomeReason> untested =
        tallies().stream()
            .filter(tally -> tally.exercised() == 0)
            .map(Tally::requirement)
            .map(OutcomeReason::neverTested)
            .toList();
    return new CheckResults(
        logs.stream()
            .map(
                log ->
                    new Log(
                        log.name,
                        log.runs.stream().map(run -> run.with(untested)).toList(),
                        log.error))
            .toList(),
        several,
        keyed,
        objections);
  }

  /** The runs, worst first: by status, and then by margin. */
  public List<RunOutcome> ranking() {
    record Ranked(RunOutcome run, Status status, double margin) {}
    return runs().stream()
        .map(run -> new Ranked(run, run.status(), run.margin()))
        .sorted(Comparator.comparing(Ranked::status).thenComparingDouble(Ranked::margin))
        .map(Ranked::run)
        .toList();
  }

  public List<Tally> tallies() {
    List<RunOutcome> runs = runs();
    return runs.isEmpty()
        ? List.of()
        : runs.getFirst().report().requirements().keySet().stream()
            .map(name -> tally(name, runs))
            .toList();
  }

  private static Tally tally(String name, List<RunOutcome> runs) {
    Comparator<Result> byMargin =
        Comparator.comparingDouble(CheckResults::hops).thenComparingDouble(Result::margin);
    Map<Status, Long> statuses = new EnumMap<>(Status.class);
    long exercised = 0;
    long untested = 0;
    RunOutcome worst = runs.getFirst();
    double robustness = worst.report().requirement(name).robustness();
    // One pass, since very many runs do not fit in the processor's cache.
    for (RunOutcome run : runs) {
      Result result = run.report().requirement(name);
      statuses.merge(run.status(name), 1L, Long::sum);
      exercised += result.vacuous() ? 0 : 1;
      untested += run.isUntested(name) ? 1 : 0;
      worst = byMargin.compare(result, worst.report().requirement(name)) < 0 ? run : worst;
      robustness =
          Double.compare(result.robustness(), robustness) < 0 ? result.robustness() : robustness;
    }
    return new Tally(name, statuses, exercised, untested, worst, robustness);
  }

  private static double hops(Result result) {
    return result.marginHops() == null ? 0 : result.marginHops().count();
  }

  /** The messages of the logs that could not be judged. */
  public List<String> errors() {
    return logs.stream().flatMap(log -> Stream.ofNullable(log.error())).toList();
  }

  /** One message for all the {@link #errors}, of which there must be some. */
  public String errorSummary() {
    List<String> errors = errors();
    return errors.size()
        + " of "
        + ValueFormat.count(logs.size(), "log")
        + " could not be judged"
        + (errors.size() == 1 ? ": " : ". The first: ")
        + errors.getFirst();
  }
}
