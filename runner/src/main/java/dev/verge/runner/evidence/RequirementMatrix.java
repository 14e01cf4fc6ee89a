package dev.verge.runner.evidence;

import dev.verge.Report.StateCoverage;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The outcome and margin of each requirement in each run: a requirements traceability matrix.
 *
 * @param columns the requirements, in the order written; none if no log could be read
 * @param rows the runs, in the order of the logs; a log that could not be judged has one too
 */
public record RequirementMatrix(List<Column> columns, List<Row> rows) {
  /**
   * A requirement.
   *
   * @param unit that of its margin; empty if the specification and the logs do not tell
   */
  public record Column(String name, String description, String formula, String unit) {}

  /**
   * A run.
   *
   * @param key empty if the log is not split by key
   * @param reason the worst thing that stands against it; empty if nothing does
   * @param cells one for each column
   */
  public record Row(
      String log,
      String key,
      Status status,
      String reason,
      List<MatrixCell> cells,
      List<StateCoverage> coverage) {
    /** The log's name, and the key if there is one. */
    public String title() {
      return RunOutcome.title(log, key);
    }
  }

  public static RequirementMatrix of(CheckResults findings) {
    return of(findings, false);
  }

  /** With {@code byRobustness}, each cell has the robustness in place of the margin. */
  static RequirementMatrix of(CheckResults findings, boolean byRobustness) {
    List<Column> columns = columns(findings.runs(), byRobustness);
    List<Row> rows = new ArrayList<>();
    for (CheckResults.Log log : findings.logs()) {
      String error = log.error();
      if (error != null) {
        List<MatrixCell> cells = Collections.nCopies(columns.size(), MatrixCell.NOT_JUDGED);
        rows.add(new Row(log.name(), "", Status.ERROR, error, cells, List.of()));
      }
      for (RunOutcome run : log.runs()) {
        List<MatrixCell> cells =
            columns.stream()
                .map(Column::name)
                .map(
                    name ->
                        MatrixCell.of(
                            run.outcome(name), run.report().requirement(name), byRobustness))
                .toList();
        String reason = run.reasons().isEmpty() ? "" : run.reasons().getFirst().text();
        rows.add(
            new Row(log.name(), run.key(), run.status(), reason, cells, run.report().coverage()));
      }
    }
    return new RequirementMatrix(columns, Collections.unmodifiableList(rows));
  }

  private static List<Column> columns(List<RunOutcome> runs, boolean byRobustness) {
    if (runs.isEmpty()) {
      return List.of();
    }
    RunOutcome first = runs.getFirst();
    // Robustness mixes the units of a premise and of what it demands.
    Map<String, String> units = byRobustness ? Map.of() : MarginUnits.of(runs);
    return first.report().requirements().keySet().stream()
        .map(
            name ->
                new Column(
                    name,
                    first.specification().description(name),
                    first.specification().formula(name),
                    units.getOrDefault(name, "")))
        .toList();
  }
}
