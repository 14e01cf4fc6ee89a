package dev.verge.studio.explain;

import dev.verge.Specification;
import dev.verge.analysis.explain.Explanation;
import dev.verge.engine.automata.AutomatonGraph;
import dev.verge.plan.Horizon;
import dev.verge.runner.report.JsonWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;

/** Explanations as one JSON object. */
public final class JsonExplanation {
  private JsonExplanation() {}

  public static void write(
      Specification specification,
      List<Explanation> explanations,
      List<DiagramRequest> drawings,
      OutputStream out)
      throws IOException {
    // A drawing can fail, and must do so before any output.
    List<String> texts = drawings.stream().map(DiagramRequest::text).toList();
    JsonWriter.writeLine(
        out,
        json -> {
          json.writeObjectFieldStart("requirements");
          for (Explanation explanation : explanations) {
            json.writeObjectFieldStart(explanation.name());
            String description = specification.description(explanation.name());
            if (!description.isEmpty()) {
              json.writeStringField("description", description);
            }
            fields(explanation, json);
            json.writeObjectFieldStart("stages");
            for (int index = 0; index < drawings.size(); index++) {
              if (drawings.get(index).requirement().equals(explanation.name())) {
                stage(drawings.get(index), texts.get(index), json);
              }
            }
            json.writeEndObject();
            json.writeEndObject();
          }
          json.writeEndObject();
        });
  }

  private static void fields(Explanation it, JsonWriter json) throws IOException {
    json.writeStringField("parsed", it.parsed());
    json.writeBooleanField("finite", it.finite());
    json.writeStringField("assuming", it.assuming());
    json.writeBooleanField("satisfiable", it.satisfiable());
    json.writeBooleanField("violable", it.violable());
    json.writeBooleanField("may_become_satisfied", it.mayBecomeSatisfied());
    json.writeBooleanField("may_become_violated", it.mayBecomeViolated());
    Horizon horizon = it.horizon();
    json.writeObjectFieldStart("horizon");
    if (horizon.isBounded()) {
      json.writeTimeField("seconds", horizon.nanos());
    } else {
      json.writeRealField("seconds", Double.POSITIVE_INFINITY);
    }
    json.writeNumberField("samples", horizon.samples());
    json.writeEndObject();
    json.writeObjectFieldStart("memory");
    json.writeTimeField("seconds", it.memory().nanos());
    json.writeBooleanField("grows_in_check", it.memory().growsInCheck());
    json.writeEndObject();
    json.writeStringField("method", it.method().name().toLowerCase(Locale.ROOT));
    json.writeNumberField("states", it.states());
    Explanation.Lookahead lookahead = it.lookahead();
    if (lookahead != null) {
      json.writeStringField("lookback", lookahead.lookback());
      json.writeBooleanField("finite_summary", lookahead.finiteSummary());
      json.writeStringsField("conditions", lookahead.conditions());
    }
    json.writeStringsField("notes", it.notes());
  }

  private static void stage(DiagramRequest drawing, String text, JsonWriter json)
      throws IOException {
    AutomatonGraph graph = drawing.graph();
    json.writeObjectFieldStart(drawing.stage().label());
    json.writeNumberField("states", graph.states().size());
    json.writeStringField("size", graph.remark());
    json.writeStringField("text", text);
    json.writeEndObject();
  }
}
