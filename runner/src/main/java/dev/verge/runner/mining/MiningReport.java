package dev.verge.runner.mining;

import dev.verge.runner.mining.ConstantMiner.CurvePoint;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.TextTable;
import dev.verge.runner.report.ValueFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** What {@code verge mine} found, as text and as JSON. */
public final class MiningReport {
  private static final int REASONS_SHOWN = 5;

  private MiningReport() {}

  /** The worst status of the points that have a value to offer. */
  public static Status status(List<CurvePoint> curve) {
    return curve.stream()
        .map(point -> point.mined().status())
        .filter(status -> status != Status.VIOLATED)
        .sorted()
        .findFirst()
        .orElse(Status.VIOLATED);
  }

  public static String text(MinedValue mined, TerminalStyle style) {
    ConstantRange range = mined.range();
    String value = range.name() + " = " + value(mined);
    String extreme = mined.higherPasses() ? "lowest" : "highest";
    String headline =
        switch (mined.status()) {
          case PASSED -> value + " is the " + extreme + " value at which every log passes.";
          case OPEN ->
              value
                  + " is the "
                  + extreme
                  + " value at which no log is violated yet, but a log ends too soon to pass.";
          case INCONCLUSIVE ->
              "No value of %s is shown to pass: from %s %s, the data does not tell."
                  .formatted(range.name(), value(mined), mined.higherPasses() ? "up" : "down");
          case VIOLATED, ERROR ->
              "No value of %s from %s to %s passes."
                  .formatted(range.name(), range.text(range.first()), range.text(range.last()));
        };
    List<String> lines = new ArrayList<>();
    MinedValue.Witness witness = mined.setBy();
    if (witness == null) {
      lines.add("That is the end of the range; a tighter value may do as well.");
    } else if (mined.status() == Status.VIOLATED) {
      lines.add("Even at " + range.text(mined.steps()) + ", " + failure(witness) + ".");
    } else {
      lines.add(
          "At "
              + range.text(mined.steps() + (mined.higherPasses() ? -1 : 1))
              + ", "
              + failure(witness)
              + ".");
    }
    lines.addAll(remarks(mined));
    StringBuilder text = new StringBuilder(style.of(mined.status(), headline)).append('\n');
    lines.forEach(line -> text.append(style.plain(line)).append('\n'));
    return text.toString();
  }

  public static String text(ConstantRange first, List<CurvePoint> curve, TerminalStyle style) {
    MinedValue any = curve.getFirst().mined();
    String heading = (any.higherPasses() ? ">lowest " : ">highest ") + any.range().name();
    TextTable table =
        new TextTable(style, ">" + first.name(), heading, "outcome", "set by", "remarks");
    for (CurvePoint point : curve) {
      MinedValue mined = point.mined();
      table.add(
          style.plain(first.asWritten(point.steps(), RoundingMode.HALF_EVEN)),
          mined.found().isEmpty() ? "none" : style.plain(value(mined)),
          style.of(mined.status(), mined.status().label()),
          mined.setBy() == null ? "the end of the range" : style.plain(place(mined.setBy())),
          style.plain(remarks(mined).stream().findFirst().orElse("")));
    }
    return table.render("");
  }

  private static List<String> remarks(MinedValue mined) {
    List<String> remarks = new ArrayList<>(mined.reasons().stream().limit(REASONS_SHOWN).toList());
    if (mined.reasons().size() > REASONS_SHOWN) {
      remarks.add("and " + (mined.reasons().size() - REASONS_SHOWN) + " more");
    }
    if (!mined.untested().isEmpty()) {
      remarks.add("Untested by every log at this value: " + String.join(", ", mined.untested()));
    }
    return remarks;
  }

  /** In SI, and in the unit of the range too, where it is rounded to the passing side. */
  private static String value(MinedValue mined) {
    ConstantRange range = mined.range();
    RoundingMode safely = mined.higherPasses() ? RoundingMode.CEILING : RoundingMode.FLOOR;
    return range.text(mined.steps())
        + (range.written().equals(range.unit())
            ? ""
            : " (" + range.asWritten(mined.steps(), safely) + ")");
  }

  private static String failure(MinedValue.Witness witness) {
    return witness.run().status() == Status.VIOLATED
        ? witness.requirement() + " is violated in " + witness.run().title() + moment(witness)
        : "in " + witness.run().title() + " " + witness.text();
  }

  private static String place(MinedValue.Witness witness) {
    return (witness.requirement() == null ? "" : witness.requirement() + " in ")
        + witness.run().title()
        + moment(witness);
  }

  private static String moment(MinedValue.Witness witness) {
    return new ValueFormat(witness.run().source().timeStyle()).at(witness.time());
  }

  public static void writeJson(MinedValue mined, OutputStream out) throws IOException {
    JsonWriter.writeLine(out, json -> fields(mined, json));
  }

  public static void writeJson(ConstantRange first, List<CurvePoint> curve, OutputStream out)
      throws IOException {
    JsonWriter.writeLine(
        out,
        json -> {
          json.writeStringField("outcome", status(curve).label());
          json.writeArrayFieldStart("curve");
          for (CurvePoint point : curve) {
            json.writeStartObject();
            constant("given", first, point.steps(), json);
            fields(point.mined(), json);
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  private static void fields(MinedValue mined, JsonWriter json) throws IOException {
    if (mined.found().isPresent()) {
      constant("found", mined.range(), mined.steps(), json);
    } else {
      json.writeNullField("found");
    }
    if (mined.status() == Status.INCONCLUSIVE) {
      constant("inconclusive_from", mined.range(), mined.steps(), json);
    }
    json.writeStringField("outcome", mined.status().label());
    json.writeStringField("looser", mined.higherPasses() ? "higher" : "lower");
    MinedValue.Witness witness = mined.setBy();
    if (witness == null) {
      json.writeNullField("set_by");
    } else {
      json.writeObjectFieldStart("set_by");
      json.writeStringField("log", witness.run().source().name());
      if (!witness.run().key().isEmpty()) {
        json.writeStringField("key", witness.run().key());
      }
      json.writeStringField("requirement", witness.requirement());
      json.writeTimeField("time", witness.time());
      json.writeStringField("reason", witness.text());
      json.writeEndObject();
    }
    json.writeStringsField("reasons", mined.reasons());
    json.writeStringsField("untested", mined.untested());
  }

  private static void constant(String field, ConstantRange range, long steps, JsonWriter json)
      throws IOException {
    json.writeObjectFieldStart(field);
    json.writeFieldName(range.name());
    json.writeNumber(range.value(steps).toPlainString());
    json.writeEndObject();
  }
}
