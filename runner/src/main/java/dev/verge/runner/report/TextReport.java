package dev.verge.runner.report;

import dev.verge.Report;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.compile.CompiledSpecification;
import dev.verge.lang.clock.ClockUse;
import dev.verge.logs.ColumnBinding;
import dev.verge.logs.TimeStyle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One run on one screen: what failed, when and by how much, what fed it, and the outcome. With
 * {@code all}, long lists are not cut short.
 */
public record TextReport(TerminalStyle style, boolean all) {
  /** A check for a report that cuts long lists short need list no more than this. */
  public static final int LIST_LIMIT = 1000;

  private static final int ACTIONS_SHOWN = 5;
  private static final int NAMES_SHOWN = 12;

  /** The report, with more paragraphs before its outcome. */
  public String render(RunOutcome run, String more) {
    Report report = run.report();
    ValueFormat figures = run.figures();
    StringBuilder text = new StringBuilder(style.bold(run.title()));
    text.append(": ").append(ValueFormat.count(report.samples(), "sample"));
    text.append(", ").append(figures.time(report.start()));
    text.append(" to ").append(figures.time(report.end())).append("\n\n");
    for (String name : report.requirements().keySet()) {
      text.append(new TextResult(style, all, run, name).render()).append('\n');
    }
    if (!report.actions().isEmpty()) {
      text.append(actions(report.actions(), figures)).append('\n');
    }
    if (!report.surprises().isEmpty()) {
      text.append(surprises(report.surprises(), figures)).append('\n');
    }
    if (!report.inputs().isEmpty()) {
      text.append(inputs(run)).append('\n');
    }
    return text.append(more).append(leftOut(run)).append(outcome(run)).toString();
  }

  /** A paragraph on the requirements that were not chosen, if there are any. */
  String leftOut(RunOutcome run) {
    List<String> names = CompiledSpecification.of(run.specification()).leftOut();
    return names.isEmpty()
        ? ""
        : style.of(Status.OPEN, "Left out: ")
            + style.plain(ValueFormat.names(names, all ? names.size() : NAMES_SHOWN))
            + "\n\n";
  }

  private String actions(List<Report.RaisedAction> actions, ValueFormat figures) {
    int shown = all ? actions.size() : Math.min(ACTIONS_SHOWN, actions.size());
    TextTable table = new TextTable(style, ">at", "action");
    for (Report.RaisedAction action : actions.subList(0, shown)) {
      table.add(
          figures.time(action.time()),
          style.plain(
              ValueFormat.call(action.name(), action.arguments())
                  + (action.objects().isEmpty()
                      ? ""
                      : " for " + ValueFormat.objects(action.objects()))));
    }
    boolean counted = all || actions.size() < LIST_LIMIT;
    return "The rules would have raised "
        + (counted ? "" : "at least ")
        + ValueFormat.count(actions.size(), "action")
        + (shown < actions.size() ? ". The first " + shown + " (--all lists every one):" : ":")
        + "\n"
        + table.render("      ");
  }

  private String surprises(List<Report.Surprise> surprises, ValueFormat figures) {
    Map<String, List<Report.Surprise>> byEnvironment =
        surprises.stream()
            .collect(
                Collectors.groupingBy(
                    Report.Surprise::environment, LinkedHashMap::new, Collectors.toList()));
    StringBuilder text = new StringBuilder();
    byEnvironment.forEach(
        (name, list) ->
            text.append(style.bold(name))
                .append(" did what its model gives no chance: ")
                .append(ValueFormat.count(list.size(), "time"))
                .append(", first at ")
                .append(figures.time(list.getFirst().time()))
                .append('\n'));
    return text.toString();
  }

  /** Which column fed each input, so that a wrong binding or a dead sensor shows. */
  String inputs(RunOutcome run) {
    TextTable table =
        new TextTable(style, "input", "from", "unit", ">values", ">longest silence", "");
    for (Report.Feed feed : run.report().inputs()) {
      Optional<ColumnBinding> binding = run.source().binding(feed.signal().name());
      table.add(
          style.plain(feed.signal().name()),
          style.plain(binding.map(it -> column(it, run)).orElse(source(feed.signal()))),
          style.plain(binding.map(TextReport::unit).orElse("")),
          ValueFormat.count(feed.values()),
          feed.values() == 0 ? "" : run.figures().duration(feed.longestSilence()),
          style.of(Status.INCONCLUSIVE, warning(feed)));
    }
    boolean counted =
        run.source().timeStyle() == TimeStyle.INDEX
            && CompiledSpecification.of(run.specification()).clockUse() != ClockUse.ORDER;
    return table.render("")
        + (counted
            ? "The log has no time column, so bounds count samples. --time names one.\n"
            : "");
  }

  private static String column(ColumnBinding binding, RunOutcome run) {
    boolean merged =
        run.source().bindings().stream().anyMatch(it -> !it.log().equals(binding.log()));
    return merged ? binding.column() + " in " + binding.log() : binding.column();
  }

  private static String source(Signal signal) {
    return switch (signal.source()) {
      case Signal.Column column -> column.name();
      case Signal.Field field -> "field " + field.name();
      case Signal.Call call -> "call " + call.name();
      case Signal.ObjectSet set -> Objects.requireNonNullElse(set.array(), "rows");
      case Signal.Member member -> "the set " + member.set();
      case Signal.Reports reports ->
          "context " + reports.tag() + (reports.at() == null ? "" : " at " + reports.at());
    };
  }

  private static String unit(ColumnBinding binding) {
    String unit = Objects.requireNonNullElse(binding.unit(), "");
    return binding.convertedTo() == null ? unit : unit + " → " + binding.convertedTo();
  }

  private static String warning(Report.Feed feed) {
    if (feed.droppedOutAt().isPresent()) {
      return "dropped out";
    }
    if (feed.values() > 0 || feed.signal().type() == Type.EVENT) {
      return "";
    }
    return feed.signal().source() instanceof Signal.Reports
        ? "never reported: see --context"
        : "never had a value";
  }

  private String outcome(RunOutcome run) {
    StringBuilder text = new StringBuilder(heading(style, run.status()));
    List<OutcomeReason> reasons = run.reasons();
    for (OutcomeReason reason : reasons) {
      text.append(reasons.size() == 1 ? ": " : "\n  ").append(style.plain(reason.text()));
    }
    return text.append('\n').toString();
  }

  /** The start of a report's last line, such as "VIOLATED (exit 1)". */
  static String heading(TerminalStyle style, Status status) {
    return style.of(status, status.name()) + " (exit " + status.exitCode() + ")";
  }
}
