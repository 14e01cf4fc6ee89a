package dev.verge.runner.mining;

import dev.verge.Result;
import dev.verge.VergeException;
import dev.verge.lang.logic.Polarity;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.OutcomeReason;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.Status;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The search for one constant. All logs are judged on a grid, which shows the direction and
 * brackets the answer. Bisection then judges only the logs that still fail. The value that it ends
 * at is judged on all of them again, so the answer never rests on monotonicity.
 */
final class ConstantSearch {
  private static final int COARSE = 5;
  private static final int FINE = 200;

  private final HeldLogs logs;
  private final ConstantRange range;
  private final Map<String, String> given;
  private final VerdictTrends trends;
  private final Polarity polarity;

  /** The status of all the logs together, at each value for which all were judged. */
  private final NavigableMap<Long, Status> statuses = new TreeMap<>();

  /** Judges the grid, with other constants as given. */
  ConstantSearch(HeldLogs logs, ConstantRange range, Map<String, String> given)
      throws InterruptedException {
    this.logs = logs;
    this.range = range;
    this.given = given;
    trends = new VerdictTrends(range);
    polarity = logs.polarity(range.name());
    scan(COARSE);
    // Only a fine grid shows a narrow band of passing values, or a narrow gap in them.
    boolean oneWay = polarity != Polarity.MIXED && polarity != Polarity.NONE;
    if (direction() == 0 || !oneWay || trends.marginsDisagree()) {
      scan(FINE);
    }
  }

  /** 1 if higher values are looser, -1 if lower ones are, and 0 if neither logs nor text tell. */
  int direction() {
    int seen = trends.direction();
    if (seen != 0 || trends.marginsDisagree()) {
      return seen;
    }
    return switch (polarity) {
      case POSITIVE -> 1;
      case NEGATIVE -> -1;
      default ->
          Integer.signum(
              statuses.lastEntry().getValue().compareTo(statuses.firstEntry().getValue()));
    };
  }

  /** The direction. If no value passes, it does not matter. */
  int requireDirection() {
    int direction = direction();
    boolean hopeless =
        Collections.max(statuses.values()) == Status.VIOLATED && polarity != Polarity.MIXED;
    if (direction == 0 && (trends.marginsDisagree() || !hopeless)) {
      throw trends.noDirection(polarity == Polarity.MIXED);
    }
    return direction < 0 ? -1 : 1;
  }

  /** Finds the tightest value with the best status that the grid has. */
  MinedValue finish(int direction, boolean requireTested) throws InterruptedException {
    NavigableMap<Long, Status> loosening = direction > 0 ? statuses : statuses.descendingMap();
    Status wanted = Collections.max(statuses.values());
    if (wanted == Status.VIOLATED) {
      long loosest = loosening.lastKey();
      return new MinedValue(
          range,
          wanted,
          loosest,
          direction > 0,
          witness(trialOfAll(loosest)),
          List.of(),
          List.of());
    }
    while (true) {
      long good =
          loosening.keySet().stream()
              .filter(it -> reaches(statuses.getOrDefault(it, Status.ERROR), wanted))
              .findFirst()
              .orElseThrow();
      Long before = loosening.lowerKey(good);
      if (before == null) {
        return mined(good, direction, trialOfAll(good), requireTested, null);
      }
      CheckResults failure = trialOfAll(before);
      int count = failure.logs().size();
      @Nullable CheckResults pass = null;
      SearchBracket bracket = new SearchBracket(before, margin(failure), good);
      while (!bracket.isClosed()) {
        long steps = bracket.next();
        CheckResults results = trial(steps, failing(failure, wanted)::contains);
        if (reaches(results.status(), wanted)) {
          bracket.passed(steps);
          pass = results;
        } else {
          bracket.failed(steps, margin(results));
          failure = results;
        }
      }
      CheckResults all =
          pass != null && pass.logs().size() == count ? pass : trialOfAll(bracket.good());
      direction();
      // Otherwise a log that passed on both sides of this value does not tell at it.
      if (reaches(all.status(), wanted)) {
        return mined(bracket.good(), direction, all, requireTested, failure);
      }
    }
  }

  private MinedValue mined(
      long steps,
      int direction,
      CheckResults results,
      boolean requireTested,
      @Nullable CheckResults failure) {
    CheckResults all = requireTested ? results.requiringTests() : results;
    List<String> reasons =
        all.runs().stream()
            .flatMap(run -> run.reasons().stream().map(it -> located(run.title(), it.text())))
            .toList();
    List<String> untested =
        all.tallies().stream()
            .filter(it -> it.exercised() == 0)
            .map(CheckResults.Tally::requirement)
            .toList();
    return new MinedValue(
        range,
        all.status(),
        steps,
        direction > 0,
        failure == null ? null : witness(failure),
        reasons,
        untested);
  }

  private static String located(String run, String reason) {
    return reason.startsWith(run + " ") ? reason : run + ": " + reason;
  }

  /** The worst failure of the worst run. */
  private static MinedValue.Witness witness(CheckResults failure) {
    RunOutcome run = failure.ranking().getFirst();
    OutcomeReason reason = run.reasons().getFirst();
    String name = reason.requirement();
    OptionalLong time = OptionalLong.empty();
    if (name != null && reason.status() == Status.VIOLATED) {
      Result result = run.report().requirement(name);
      time =
          result.episodes().isEmpty()
              ? result.decidedAt()
              : OptionalLong.of(
                  Collections.min(result.episodes(), Result.Episode::compareDepth).worstAt());
    }
    return new MinedValue.Witness(run, name, time, reason.text());
  }

  private static double margin(CheckResults results) {
    return results.ranking().getFirst().margin();
  }

  private static boolean reaches(Status status, Status wanted) {
    return status.compareTo(wanted) >= 0;
  }

  private static Set<String> failing(CheckResults results, Status wanted) {
    return results.logs().stream()
        .filter(log -> !reaches(log.status(), wanted))
        .map(CheckResults.Log::name)
        .collect(Collectors.toSet());
  }

  private void scan(int intervals) throws InterruptedException {
    long[] grid = range.grid(intervals);
    // From the top, since a log's clock is doubted if its steps are longer than the first window.
    for (int i = grid.length - 1; i >= 0; i--) {
      if (!statuses.containsKey(grid[i])) {
        trialOfAll(grid[i]);
      }
    }
  }

  private CheckResults trialOfAll(long steps) throws InterruptedException {
    CheckResults results = trial(steps, log -> true);
    statuses.put(steps, results.status());
    return results;
  }

  private CheckResults trial(long steps, Predicate<String> chosen) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Map<String, String> constants = new HashMap<>(given);
    constants.put(range.name(), range.text(steps));
    CheckResults results = logs.judge(constants, chosen);
    if (results.status() == Status.ERROR) {
      throw new VergeException(results.errorSummary());
    }
    trends.add(steps, results);
    return results;
  }
}
