package dev.verge.runner.report;

import dev.verge.Report;
import dev.verge.Result;
import dev.verge.logs.ColumnBinding;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The findings as one JSON object. */
public record JsonReport(JsonWriter json) {
  /** Writes the report, which ends in some more fields. */
  public static void write(CheckResults findings, OutputStream out, JsonWriter.Fields more)
      throws IOException {
    JsonWriter.writeLine(
        new BufferedOutputStream(out, 1 << 16),
        json -> {
          new JsonReport(json).findings(findings);
          more.writeTo(json);
        });
  }

  /** Writes the fields of one run into an object that is open. */
  public static void write(RunOutcome run, JsonWriter json) throws IOException {
    new JsonReport(json).run(run);
  }

  /** Writes one action as an object. */
  public static void write(Report.RaisedAction action, JsonWriter json) throws IOException {
    json.writeStartObject();
    json.writeTimeField("time", action.time());
    json.writeAction(action.name(), action.objects(), action.arguments());
    json.writeEndObject();
  }

  private void findings(CheckResults findings) throws IOException {
    if (findings.several()) {
      json.writeObjectFieldStart("logs");
      for (CheckResults.Log log : findings.logs()) {
        json.writeObjectFieldStart(log.name());
        log(log, findings.keyed());
        json.writeEndObject();
      }
      json.writeEndObject();
    } else if (findings.keyed()) {
      keys(findings.logs().getFirst());
    } else {
      run(findings.onlyRun());
      return;
    }
    status(findings.status());
    reasons(findings.objections());
    summary(findings);
  }

  private void log(CheckResults.Log log, boolean keyed) throws IOException {
    if (log.error() != null) {
      json.writeStringField("error", log.error());
    } else if (keyed) {
      keys(log);
      status(log.status());
    } else {
      run(log.runs().getFirst());
    }
  }

  private void keys(CheckResults.Log log) throws IOException {
    json.writeObjectFieldStart("keys");
    for (RunOutcome run : log.runs()) {
      json.writeObjectFieldStart(run.key());
      run(run);
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private void run(RunOutcome run) throws IOException {
    Report report = run.report();
    json.writeNumberField("samples", report.samples());
    json.writeTimeField("start", report.start());
    json.writeTimeField("end", report.end());
    json.writeObjectFieldStart("requirements");
    for (Map.Entry<String, Result> entry : report.requirements().entrySet()) {
      json.writeObjectFieldStart(entry.getKey());
      describe(run, entry.getKey());
      json.writeStringField("outcome", run.outcome(entry.getKey()).label());
      JsonResult.write(entry.getValue(), json);
      json.writeEndObject();
    }
    json.writeEndObject();
    json.writeArrayFieldStart("actions");
    for (Report.RaisedAction action : report.actions()) {
      write(action, json);
    }
    json.writeEndArray();
    json.writeEach(
        "surprises",
        report.surprises(),
        surprise -> {
          json.writeStringField("environment", surprise.environment());
          json.writeTimeField("time", surprise.time());
        });
    coverage(report.coverage());
    json.writeObjectFieldStart("inputs");
    for (Report.Feed feed : report.inputs()) {
      input(feed, run.source().binding(feed.signal().name()));
    }
    json.writeEndObject();
    status(run.status());
    reasons(run.reasons());
  }

  private void reasons(List<OutcomeReason> reasons) throws IOException {
    json.writeStringsField("reasons", reasons.stream().map(OutcomeReason::text).toList());
  }

  private void describe(RunOutcome run, String requirement) throws IOException {
    String description = run.specification().description(requirement);
    if (!description.isEmpty()) {
      json.writeStringField("description", description);
    }
  }

  private void coverage(List<Report.StateCoverage> states) throws IOException {
    if (!states.isEmpty()) {
      json.writeEach(
          "coverage",
          states,
          state -> {
            json.writeStringField("environment", state.environment());
            json.writeStringField("state", state.state());
            json.writeTimeField("known", state.known());
            json.writeTimeField("estimated", state.estimated());
          });
    }
  }

  private void input(Report.Feed feed, Optional<ColumnBinding> binding) throws IOException {
    json.writeObjectFieldStart(feed.signal().name());
    json.writeStringField("column", binding.map(ColumnBinding::column).orElse(null));
    json.writeStringField("unit", binding.map(ColumnBinding::unit).orElse(null));
    json.writeStringField("converted_to", binding.map(ColumnBinding::convertedTo).orElse(null));
    json.writeNumberField("values", feed.values());
    json.writeTimeField("longest_silence", feed.longestSilence());
    json.writeTimeField("dropped_out_at", feed.droppedOutAt());
    json.writeEndObject();
  }

  private void status(Status status) throws IOException {
    json.writeStringField("outcome", status.label());
    json.writeNumberField("exit", status.exitCode());
  }

  private void summary(CheckResults findings) throws IOException {
    json.writeObjectFieldStart("summary");
    json.writeEach(
        "ranking",
        findings.ranking(),
        run -> {
          json.writeStringField("log", run.source().name());
          if (findings.keyed()) {
            json.writeStringField("key", run.key());
          }
          json.writeStringField("outcome", run.status().label());
          json.writeRealField("margin", run.margin());
          json.writeRealField("robustness", run.robustness());
        });
    json.writeObjectFieldStart("requirements");
    for (CheckResults.Tally tally : findings.tallies()) {
      json.writeObjectFieldStart(tally.requirement());
      describe(tally.worst(), tally.requirement());
      for (Status status : EnumSet.range(Status.VIOLATED, Status.PASSED)) {
        json.writeNumberField(status.label(), tally.count(status));
      }
      json.writeNumberField("premise_held", tally.exercised());
      json.writeRealField("margin", tally.margin());
      json.writeRealField("robustness", tally.robustness());
      json.writeEndObject();
    }
    json.writeEndObject();
    CoverageTotal.write(findings, json);
    json.writeEndObject();
  }
}
