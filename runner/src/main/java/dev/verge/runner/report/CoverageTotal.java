package dev.verge.runner.report;

import dev.verge.Report.StateCoverage;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How long all the runs together were in one state of an environment. Times are in seconds, since
 * many runs may add up to more nanoseconds than a long holds.
 *
 * @param known the time for which no other state was possible
 * @param estimated its share, by belief, of the time for which several were
 * @param runs how many were known to be in it for some time
 */
public record CoverageTotal(
    String environment, String state, double known, double estimated, long runs) {
  /** The total for each state, in the order written. */
  public static List<CoverageTotal> of(CheckResults findings) {
    Map<List<String>, CoverageTotal> totals = new LinkedHashMap<>();
    for (RunOutcome run : findings.runs()) {
      for (StateCoverage it : run.report().coverage()) {
        totals.merge(
            List.of(it.environment(), it.state()),
            new CoverageTotal(
                it.environment(),
                it.state(),
                it.known() / 1e9,
                it.estimated() / 1e9,
                it.known() > 0 ? 1 : 0),
            CoverageTotal::plus);
      }
    }
    return List.copyOf(totals.values());
  }

  private CoverageTotal plus(CoverageTotal other) {
    return new CoverageTotal(
        environment, state, known + other.known, estimated + other.estimated, runs + other.runs);
  }

  /** Words for a state that no run is known to have been in; else empty. */
  public String warning() {
    return runs > 0 ? "" : estimated > 0 ? "never for certain" : "never tested";
  }

  /** Writes the totals as the field {@code coverage}. */
  public static void write(CheckResults findings, JsonWriter json) throws IOException {
    json.writeEach(
        "coverage",
        of(findings),
        total -> {
          json.writeStringField("environment", total.environment);
          json.writeStringField("state", total.state);
          json.writeRealField("known", total.known);
          json.writeRealField("estimated", total.estimated);
          json.writeNumberField("runs", total.runs);
        });
  }

  /** The table for a text report, with a blank line after it; empty with no environment. */
  public static String render(CheckResults findings, TerminalStyle style) {
    List<CoverageTotal> totals = of(findings);
    if (totals.isEmpty()) {
      return "";
    }
    List<RunOutcome> runs = findings.runs();
    ValueFormat figures = runs.getFirst().figures();
    TextTable table =
        new TextTable(style, "environment", "state", ">known for", ">estimated", ">runs", "");
    for (CoverageTotal total : totals) {
      table.add(
          style.plain(total.environment),
          style.plain(total.state),
          total.runs == 0 ? "" : figures.duration(Math.round(total.known * 1e9)),
          total.estimated == 0 ? "" : figures.duration(Math.round(total.estimated * 1e9)),
          ValueFormat.count(total.runs) + " of " + ValueFormat.count(runs.size()),
          style.of(Status.OPEN, total.warning()));
    }
    return table.render("") + "\n";
  }
}
