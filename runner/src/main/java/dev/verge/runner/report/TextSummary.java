package dev.verge.runner.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Many runs on one screen: the worst first, then how each requirement did over them all. With
 * {@code all}, long lists are not cut short.
 */
public record TextSummary(TerminalStyle style, boolean all) {
  private static final int RUNS_SHOWN = 12;

  /** The summary, with more paragraphs before its outcome. */
  public String render(CheckResults findings, String paragraphs) {
    List<RunOutcome> ranking = findings.ranking();
    List<String> errors = findings.errors();
    StringBuilder text = new StringBuilder();
    if (!ranking.isEmpty()) {
      RunOutcome worst = ranking.getFirst();
      text.append(ranking(ranking, findings.several())).append('\n');
      text.append(tallies(findings.tallies(), ranking.size(), findings.several())).append('\n');
      text.append(CoverageTotal.render(findings, style)).append(notes(ranking));
      text.append("The worst run is ").append(style.bold(worst.title())).append(":\n");
      for (String name : worst.report().requirements().keySet()) {
        if (worst.status(name) != Status.PASSED) {
          text.append(new TextResult(style, false, worst, name).render()).append('\n');
        }
      }
      text.append(new TextReport(style, false).inputs(worst)).append('\n');
    }
    text.append(paragraphs);
    text.append(ranking.isEmpty() ? "" : new TextReport(style, all).leftOut(ranking.getFirst()));
    for (String error : shown(errors)) {
      text.append(style.of(Status.ERROR, "Not judged: "));
      text.append(TerminalStyle.harmlessLines(error)).append('\n');
    }
    text.append(more(errors)).append(errors.isEmpty() ? "" : "\n");
    text.append(TextReport.heading(style, findings.status())).append(": ");
    text.append(totals(ranking, errors.size()));
    findings.objections().forEach(it -> text.append("\n  ").append(style.plain(it.text())));
    return text.append('\n').toString();
  }

  private String ranking(List<RunOutcome> ranking, boolean several) {
    TextTable table = new TextTable(style, "result", ">margin", several ? "log" : "key", "why");
    for (RunOutcome run : shown(ranking)) {
      List<OutcomeReason> reasons = run.reasons();
      String others = reasons.size() > 1 ? ", and " + (reasons.size() - 1) + " more" : "";
      table.add(
          style.of(run.status(), run.status().label()),
          ValueFormat.number(run.margin()),
          name(run, several),
          reasons.isEmpty() ? "" : style.plain(reasons.getFirst().text() + others));
    }
    return table.render("") + more(ranking);
  }

  private String tallies(List<CheckResults.Tally> tallies, int runs, boolean several) {
    TextTable table =
        new TextTable(
            style,
            "requirement",
            ">violated",
            ">inconclusive",
            ">open",
            ">untested",
            ">passed",
            ">premise held",
            ">least margin",
            "in",
            "description");
    for (CheckResults.Tally tally : tallies) {
      String exercised = ValueFormat.count(tally.exercised()) + " of " + ValueFormat.count(runs);
      table.add(
          style.bold(tally.requirement()),
          count(tally, Status.VIOLATED),
          count(tally, Status.INCONCLUSIVE),
          count(tally, Status.OPEN),
          count(tally.untested(), Status.OPEN),
          count(tally.count(Status.PASSED) - tally.untested(), Status.PASSED),
          tally.exercised() == 0 ? style.of(Status.OPEN, exercised) : exercised,
          ValueFormat.number(tally.margin()),
          name(tally.worst(), several),
          style.plain(tally.worst().specification().description(tally.requirement())));
    }
    return table.render("");
  }

  /** For each requirement, the notes of the worst run that it passed with any. */
  private String notes(List<RunOutcome> ranking) {
    StringBuilder text = new StringBuilder();
    for (String name : ranking.getFirst().report().requirements().keySet()) {
      for (RunOutcome run : ranking) {
        List<String> notes = run.report().requirement(name).notes();
        if (!notes.isEmpty() && run.status(name) == Status.PASSED) {
          String about = "Note on " + name + " in " + run.title() + ": ";
          notes.forEach(note -> text.append(style.plain(about + note)).append('\n'));
          break;
        }
      }
    }
    return text.isEmpty() ? "" : text + "\n";
  }

  private String count(CheckResults.Tally tally, Status status) {
    return count(tally.count(status), status);
  }

  private String count(long count, Status status) {
    return count == 0 ? "" : style.of(status, ValueFormat.count(count));
  }

  private String name(RunOutcome run, boolean several) {
    return style.plain(several ? run.title() : run.key());
  }

  private static String totals(List<RunOutcome> runs, int errors) {
    Map<Status, Long> counts =
        runs.stream()
            .collect(
                Collectors.groupingBy(RunOutcome::status, TreeMap::new, Collectors.counting()));
    List<String> parts = new ArrayList<>();
    if (errors > 0) {
      parts.add(ValueFormat.count(errors) + " not judged");
    }
    counts.forEach((status, count) -> parts.add(ValueFormat.count(count) + " " + status.label()));
    return "of "
        + ValueFormat.count(runs.size() + (long) errors, "run")
        + ", "
        + String.join(", ", parts);
  }

  private <T> List<T> shown(List<T> items) {
    return all || items.size() <= RUNS_SHOWN ? items : items.subList(0, RUNS_SHOWN);
  }

  private String more(List<?> items) {
    int hidden = items.size() - shown(items).size();
    return hidden == 0
        ? ""
        : style.dim("and " + ValueFormat.count(hidden) + " more (--all lists them)") + "\n";
  }
}
