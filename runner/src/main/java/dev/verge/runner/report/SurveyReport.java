package dev.verge.runner.report;

import dev.verge.Type;
import dev.verge.logs.LogSurvey;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.survey.SetDeclarations;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a log holds, as a table or as JSON. */
public final class SurveyReport {
  private static final int WIDEST_TEXTS = 50;

  private SurveyReport() {}

  public static String text(String name, LogSurvey survey, TerminalStyle style) {
    ValueFormat figures = new ValueFormat(survey.timeStyle());
    boolean timed = survey.timeStyle() != TimeStyle.INDEX;
    StringBuilder text =
        new StringBuilder(style.bold(name))
            .append(": ")
            .append(ValueFormat.count(survey.samples(), "sample"));
    if (timed) {
      text.append(" from ")
          .append(figures.time(survey.start()))
          .append(" to ")
          .append(figures.time(survey.end()));
    }
    String column = survey.timeColumn();
    text.append(
            column != null
                ? ", timed by " + style.plain(column)
                : timed ? "" : ", with no time column")
        .append("\n\n");
    TextTable table =
        new TextTable(
            style,
            "signal",
            "type",
            "unit",
            ">values",
            ">unknown",
            ">rate",
            ">longest gap",
            "range");
    long empty = 0;
    for (LogSurvey.Entry signal : survey.signals()) {
      // A bag may define hundreds of fields on topics that have no messages.
      if (signal.values() == 0 && signal.type() != Type.EVENT && column == null && timed) {
        empty++;
        continue;
      }
      table.add(
          style.plain(signal.name()),
          signal.type().label(),
          style.plain(Objects.requireNonNullElse(signal.unit(), "")),
          ValueFormat.count(signal.values()),
          signal.unknown() == 0 ? "" : ValueFormat.count(signal.unknown()),
          timed && !Double.isNaN(signal.rate()) ? ValueFormat.number(signal.rate()) + " Hz" : "",
          signal.longestGap() == 0 ? "" : figures.duration(signal.longestGap()),
          style.plain(range(signal)));
    }
    text.append(table.render("  "));
    List<String> notes = new ArrayList<>(survey.notes());
    if (empty > 0) {
      notes.add("--json also lists " + ValueFormat.count(empty, "signal") + " with no values");
    }
    text.append(notes.isEmpty() ? "" : "\n");
    notes.forEach(note -> text.append("Note: ").append(style.plain(note)).append('\n'));
    List<String> sets = SetDeclarations.of(survey);
    if (!sets.isEmpty()) {
      text.append("\nIt has objects. To write rules about all of them, declare:\n");
      sets.forEach(set -> text.append("  ").append(style.plain(set)).append('\n'));
    }
    return text.toString();
  }

  private static String range(LogSurvey.Entry signal) {
    List<String> parts = new ArrayList<>();
    if (!Double.isNaN(signal.min())) {
      String least = ValueFormat.number(signal.min());
      parts.add(
          signal.min() == signal.max() ? least : least + " to " + ValueFormat.number(signal.max()));
    }
    signal.texts().forEach(text -> parts.add(signal.type() == Type.TEXT ? '"' + text + '"' : text));
    String range = String.join(", ", parts);
    return range.length() > WIDEST_TEXTS ? range.substring(0, WIDEST_TEXTS) + "..." : range;
  }

  public static void writeJson(LogSurvey survey, OutputStream out) throws IOException {
    JsonWriter.writeLine(
        out,
        json -> {
          json.writeNumberField("samples", survey.samples());
          json.writeStringField("time_column", survey.timeColumn());
          json.writeTimeField("start", survey.start());
          json.writeTimeField("end", survey.end());
          json.writeObjectFieldStart("signals");
          for (LogSurvey.Entry signal : survey.signals()) {
            json.writeObjectFieldStart(signal.name());
            json.writeStringField("type", signal.type().label());
            json.writeStringField("unit", signal.unit());
            json.writeNumberField("values", signal.values());
            json.writeNumberField("unknown", signal.unknown());
            json.writeRealField("rate", signal.rate());
            json.writeTimeField("longest_gap", signal.longestGap());
            json.writeRealField("min", signal.min());
            json.writeRealField("max", signal.max());
            json.writeStringsField("texts", signal.texts());
            json.writeEndObject();
          }
          json.writeEndObject();
          json.writeStringsField("notes", survey.notes());
          json.writeStringsField("objects", SetDeclarations.of(survey));
        });
  }
}
