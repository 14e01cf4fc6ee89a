package dev.verge.runner.evidence;

import dev.verge.runner.evidence.BaselineComparison.Unpaired;
import dev.verge.runner.evidence.ResultChange.Kind;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.OutcomeReason;
import dev.verge.runner.report.RequirementOutcome;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.TextTable;
import dev.verge.runner.report.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@link BaselineComparison} in words and in JSON, and what its gate holds against the check. */
public record ComparisonReport(BaselineComparison comparison) {
  private static final int SHOWN = 12;
  private static final int FIRST_FIGURE = 4;

  /** Why the check cannot pass. Without {@code --max-loss} there is no reason. */
  List<OutcomeReason> objections() {
    List<OutcomeReason> reasons = new ArrayList<>();
    if (!comparison.gate().isOn()) {
      return reasons;
    }
    long regressions = comparison.count(Kind.REGRESSED);
    if (regressions > 0) {
      String text =
          ValueFormat.count(regressions, "regression")
              + (regressions == 1 ? ": " : "; the worst: ")
              + sentence(comparison.changes().getFirst());
      reasons.add(new OutcomeReason(Status.VIOLATED, null, text));
    }
    long unknown = comparison.count(Kind.UNKNOWN);
    if (unknown > 0) {
      reasons.add(doubt(ValueFormat.count(unknown, "margin") + " can no longer be measured"));
    }
    if (comparison.compared() == 0) {
      reasons.add(doubt("no result has a partner in " + comparison.baseline().name()));
    } else if (!comparison.missing().isEmpty() && !comparison.gate().allowMissing()) {
      String names = names(comparison.missing(), 3);
      reasons.add(doubt("only the baseline has " + names + " (--allow-missing accepts that)"));
    }
    return reasons;
  }

  private static OutcomeReason doubt(String text) {
    return new OutcomeReason(Status.INCONCLUSIVE, null, text);
  }

  private String sentence(ResultChange change) {
    String name = change.requirement().name() + " in " + change.run().title();
    return change.before().outcome() == change.after().outcome()
        ? name + " lost " + loss(change) + " of " + measure()
        : "%s was %s, and is now %s"
            .formatted(name, change.before().outcome().label(), change.after().outcome().label());
  }

  private String measure() {
    return comparison.baseline().byRobustness() ? "robustness" : "margin";
  }

  /** With {@code all}, long lists are not cut short. */
  String render(TerminalStyle style, boolean all) {
    int most = all ? Integer.MAX_VALUE : SHOWN;
    StringBuilder text = new StringBuilder("Against ");
    text.append(style.bold(comparison.baseline().name())).append(", ").append(totals());
    List<ResultChange> changes = comparison.changes();
    text.append(changes.isEmpty() ? ".\n" : ":\n" + table(changes, most, style));
    if (changes.size() > most) {
      String more = ValueFormat.count(changes.size() - most);
      text.append(style.dim("and " + more + " more (--all lists them)")).append('\n');
    }
    remarks(most).forEach(remark -> text.append(style.plain(remark)).append('\n'));
    return text.append('\n').toString();
  }

  /** Such as "of 8 results, 1 regressed, 2 better, 5 unchanged". */
  public String totals() {
    StringBuilder text =
        new StringBuilder("of " + ValueFormat.count(comparison.compared(), "result"));
    for (Kind kind : Kind.values()) {
      long count = comparison.count(kind);
      text.append(count == 0 ? "" : ", " + ValueFormat.count(count) + " " + kind.label());
    }
    long same = comparison.compared() - comparison.changes().size();
    return text + ", " + ValueFormat.count(same) + " unchanged";
  }

  /** Sentences on what has no partner, each with at most so many names, and then the notes. */
  public List<String> remarks(int most) {
    List<String> remarks = new ArrayList<>();
    if (!comparison.missing().isEmpty()) {
      remarks.add("Only in the baseline: " + names(comparison.missing(), most) + ".");
    }
    if (!comparison.added().isEmpty()) {
      remarks.add("Not in the baseline: " + names(comparison.added(), most) + ".");
    }
    remarks.addAll(comparison.notes());
    return remarks;
  }

  private static String names(Unpaired unpaired, int most) {
    return ValueFormat.names(
        Stream.concat(unpaired.requirements().stream(), unpaired.runs().stream()).toList(), most);
  }

  private String table(List<ResultChange> changes, int most, TerminalStyle style) {
    String[] headings = headings().toArray(String[]::new);
    Arrays.setAll(headings, at -> (at < FIRST_FIGURE ? "" : ">") + headings[at]);
    TextTable table = new TextTable(style, headings);
    for (ResultChange change : changes.subList(0, Math.min(most, changes.size()))) {
      Status colour =
          switch (change.kind()) {
            case REGRESSED -> Status.VIOLATED;
            case UNKNOWN -> Status.INCONCLUSIVE;
            case WORSE, CHANGED -> Status.OPEN;
            case BETTER -> Status.PASSED;
          };
      String[] cells = words(change).stream().map(style::plain).toArray(String[]::new);
      cells[0] = style.of(colour, cells[0]);
      table.add(cells);
    }
    return table.render("");
  }

  /** The headings of a table of changes. */
  public List<String> headings() {
    return List.of("change", "requirement", "log", "outcome", measure(), "loss", "violated for");
  }

  /** A change as a row of that table. */
  public static List<String> words(ResultChange change) {
    boolean violated = change.before().episodes() + change.after().episodes() > 0;
    return List.of(
        change.kind().label(),
        change.requirement().name(),
        change.run().title(),
        both(change, cell -> cell.outcome().label()),
        both(change, ComparisonReport::margin),
        Double.isNaN(change.loss()) ? "" : loss(change),
        violated
            ? both(change, cell -> ValueFormat.number(cell.nanosViolated() / 1e9) + " s")
            : "");
  }

  private static String margin(MatrixCell cell) {
    return cell.outcome() == RequirementOutcome.UNTESTED
        ? "none"
        : ValueFormat.number(cell.margin())
            + (cell.hops() == 0 ? "" : " at " + ValueFormat.number(cell.hops()) + " hops");
  }

  private static String loss(ResultChange change) {
    String unit = Double.isFinite(change.loss()) ? change.requirement().unit() : "";
    return (ValueFormat.number(change.loss()) + " " + unit).strip();
  }

  private static String both(ResultChange change, Function<MatrixCell, String> words) {
    String before = words.apply(change.before());
    String after = words.apply(change.after());
    return before.equals(after) ? after : before + " → " + after;
  }

  /** Writes its fields into an object that is open. */
  void write(JsonWriter json) throws IOException {
    json.writeStringField("file", comparison.baseline().name());
    json.writeStringField("measure", measure());
    json.writeNumberField("compared", comparison.compared());
    json.writeEach(
        "changes",
        comparison.changes(),
        change -> {
          json.writeStringField("change", change.kind().label());
          json.writeStringField("requirement", change.requirement().name());
          json.writeStringField("log", change.run().log());
          if (!change.run().key().isEmpty()) {
            json.writeStringField("key", change.run().key());
          }
          json.writeRealField("loss", change.loss());
          json.writeStringField("unit", change.requirement().unit());
          write("before", change.before(), json);
          write("after", change.after(), json);
        });
    write("missing", comparison.missing(), json);
    write("added", comparison.added(), json);
    json.writeStringsField("notes", comparison.notes());
  }

  private static void write(String field, MatrixCell cell, JsonWriter json) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField("outcome", cell.outcome().label());
    json.writeRealField("margin", cell.margin());
    if (cell.hops() != 0) {
      json.writeRealField("hops", cell.hops());
    }
    json.writeNumberField("episodes", cell.episodes());
    json.writeTimeField("seconds_violated", cell.nanosViolated());
    json.writeEndObject();
  }

  private static void write(String field, Unpaired unpaired, JsonWriter json) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringsField("runs", unpaired.runs());
    json.writeStringsField("requirements", unpaired.requirements());
    json.writeEndObject();
  }
}
