package dev.verge.studio.view;

import dev.verge.analysis.inspect.CauseQuery;
import dev.verge.analysis.inspect.RobustnessBounds;
import dev.verge.analysis.inspect.Subformula;
import dev.verge.analysis.inspect.SubformulaValue;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.ValueFormat;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A formula's tree of values, with times in seconds from an {@code origin}. */
record CauseTreeView(CauseQuery inquiry, long origin, JsonWriter json) {
  void write(SubformulaValue finding) throws IOException {
    RobustnessBounds value = finding.value();
    json.writeStartObject();
    json.writeStringField("text", finding.part().text());
    json.writeNumberField("time", (finding.time() - origin) / 1e9);
    json.writeStringField("truth", value.isTrue() ? "true" : value.isFalse() ? "false" : "unknown");
    double margin = inquiry.robustness(value);
    json.writeRealField("margin", margin);
    json.writeStringField(
        "distance", ValueFormat.distance(inquiry.hops(value), margin).orElse(null));
    json.writeBooleanField("decisive", finding.isDecisive());
    json.writeStringField("basis", finding.basis().name().toLowerCase(Locale.ROOT));
    json.writeArrayFieldStart("values");
    for (List<Subformula.Quantity> some :
        List.of(finding.part().sides(), finding.part().inputs())) {
      for (Subformula.Quantity quantity : some) {
        if (!quantity.constant()) {
          json.writeStartArray();
          json.writeString(quantity.text());
          RobustnessBounds term = finding.value(quantity);
          json.writeReal(term.number());
          json.writeReal(term.bound(false).number());
          json.writeReal(term.bound(true).number());
          json.writeEndArray();
        }
      }
    }
    json.writeEndArray();
    json.writeObjectFieldStart("texts");
    for (Map.Entry<String, List<String>> text : finding.texts().entrySet()) {
      json.writeStringsField(text.getKey(), text.getValue());
    }
    json.writeEndObject();
    json.writeArrayFieldStart("operands");
    for (SubformulaValue operand : finding.operands()) {
      write(operand);
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
