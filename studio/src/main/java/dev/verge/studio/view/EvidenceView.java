package dev.verge.studio.view;

import dev.verge.logs.TimeStyle;
import dev.verge.runner.evidence.BaselineComparison;
import dev.verge.runner.evidence.ComparisonReport;
import dev.verge.runner.evidence.Evidence;
import dev.verge.runner.evidence.MatrixCell;
import dev.verge.runner.evidence.RequirementMatrix;
import dev.verge.runner.evidence.ResultChange;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.CoverageTotal;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.OutcomeReason;
import dev.verge.runner.report.RequirementOutcome;
import dev.verge.runner.report.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** For the HTML report: the matrix, the coverage, the baseline's changes, and what was judged. */
record EvidenceView(Evidence evidence, JsonWriter json) {
  private static final int MAX_CHANGES = 1000;

  void write() throws IOException {
    CheckResults findings = evidence.findings();
    json.writeStartObject();
    json.writeStringField("status", findings.status().label());
    json.writeStringsField(
        "outcomes", Stream.of(RequirementOutcome.values()).map(RequirementOutcome::label).toList());
    boolean several = (findings.several() || findings.keyed()) && !findings.runs().isEmpty();
    matrix(several ? RequirementMatrix.of(findings) : new RequirementMatrix(List.of(), List.of()));
    json.writeStringsField("leftOut", evidence.provenance().leftOut());
    json.writeBooleanField(
        "counted",
        findings.runs().stream().allMatch(run -> run.source().timeStyle() == TimeStyle.INDEX));
    CoverageTotal.write(findings, json);
    if (evidence.comparison().isPresent()) {
      baseline(evidence.comparison().get());
    }
    json.writeArrayFieldStart("judged");
    for (Map.Entry<String, String> item : evidence.provenance().properties().entrySet()) {
      json.writeArray(new String[] {item.getKey(), item.getValue()}, 0, 2);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void matrix(RequirementMatrix matrix) throws IOException {
    json.writeEach(
        "columns",
        matrix.columns(),
        column -> {
          json.writeStringField("name", column.name());
          json.writeStringField("description", column.description());
          json.writeStringField("formula", column.formula());
          json.writeStringField("unit", column.unit());
        });
    json.writeEach("rows", matrix.rows(), this::row);
  }

  private void row(RequirementMatrix.Row row) throws IOException {
    json.writeStringField("title", row.title());
    json.writeStringField("status", row.status().label());
    json.writeStringField("reason", row.reason());
    StringBuilder outcomes = new StringBuilder();
    List<RequirementOutcome> all = List.of(RequirementOutcome.values());
    row.cells().forEach(cell -> outcomes.append(all.indexOf(cell.outcome())));
    json.writeStringField("outcomes", outcomes.toString());
    json.writeArrayFieldStart("margins");
    for (MatrixCell cell : row.cells()) {
      json.writeReal(cell.margin());
    }
    json.writeEndArray();
    json.writeArrayFieldStart("violated");
    for (MatrixCell cell : row.cells()) {
      json.writeNumber(ValueFormat.seconds(cell.nanosViolated()));
    }
    json.writeEndArray();
  }

  private void baseline(BaselineComparison comparison) throws IOException {
    ComparisonReport report = new ComparisonReport(comparison);
    List<ResultChange> changes = comparison.changes();
    List<String> remarks = new ArrayList<>(report.remarks(MAX_CHANGES));
    if (changes.size() > MAX_CHANGES) {
      remarks.addFirst(
          "The worst " + ValueFormat.count(MAX_CHANGES, "change") + " are listed. --json has all.");
    }
    json.writeObjectFieldStart("baseline");
    json.writeStringField("file", comparison.baseline().name());
    json.writeStringField("totals", report.totals());
    json.writeStringsField(
        "objections", evidence.findings().objections().stream().map(OutcomeReason::text).toList());
    json.writeStringsField("remarks", remarks);
    json.writeStringsField("headings", report.headings());
    json.writeArrayFieldStart("changes");
    for (ResultChange change : changes.subList(0, Math.min(MAX_CHANGES, changes.size()))) {
      String[] words = ComparisonReport.words(change).toArray(String[]::new);
      json.writeArray(words, 0, words.length);
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
