package dev.verge.runner.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Options;
import dev.verge.Result;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.runner.evidence.Evidence;
import dev.verge.runner.evidence.LogFolder;
import dev.verge.runner.evidence.MatrixCell;
import dev.verge.runner.evidence.Provenance;
import dev.verge.runner.evidence.RequirementMatrix;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.OutcomeReason;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.TerminalStyle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a check or a monitor found. All but the {@link #brief} is worked out only if asked for. */
public final class EmbeddedReport {
  private final CheckResults results;

  /** Null for a monitor, which keeps no samples. */
  private final EmbeddedSpecification.@Nullable Checking checking;

  EmbeddedReport(CheckResults results, EmbeddedSpecification.@Nullable Checking checking) {
    this.results = results;
    this.checking = checking;
  }

  /** The outcomes and the main figures, as JSON. */
  public String brief() {
    return brief(results);
  }

  private String brief(CheckResults results) {
    return JsonText.of(
        json -> {
          json.writeStringField("outcome", results.status().label());
          json.writeNumberField("exit", results.status().exitCode());
          json.writeBooleanField("several", results.several());
          json.writeBooleanField("keyed", results.keyed());
          json.writeStringField(
              "skipped", checking == null ? null : checking.found().skipped().orElse(null));
          json.writeStringsField("errors", results.errors());
          json.writeArrayFieldStart("runs");
          for (CheckResults.Log log : results.logs()) {
            for (RunOutcome run : log.runs()) {
              brief(run, json);
            }
          }
          json.writeEndArray();
        });
  }

  private static void brief(RunOutcome run, JsonWriter json) throws IOException {
    json.writeStartObject();
    json.writeStringField("log", run.source().name());
    json.writeStringField("key", run.key());
    json.writeNumberField("samples", run.report().samples());
    json.writeStringField("outcome", run.status().label());
    json.writeNumberField("exit", run.status().exitCode());
    json.writeArrayFieldStart("reasons");
    for (OutcomeReason reason : run.reasons()) {
      json.writeString(reason.text());
    }
    json.writeEndArray();
    json.writeObjectFieldStart("requirements");
    for (Map.Entry<String, Result> entry : run.report().requirements().entrySet()) {
      Result result = entry.getValue();
      json.writeObjectFieldStart(entry.getKey());
      json.writeStringField("verdict", result.verdict().label());
      json.writeStringField("outcome", run.outcome(entry.getKey()).label());
      json.writeRealField("robustness", result.robustness());
      json.writeRealField("margin", result.margin());
      json.writeNumberField("episodes", result.episodes().size());
      json.writeEndObject();
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  /** What {@code verge check --json} prints. */
  public String json() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    evidence().json(out);
    return out.toString(UTF_8);
  }

  /** What {@code verge check} prints. */
  public String text() {
    return evidence().text(new TerminalStyle(false), false, false, false);
  }

  /** The report of the run at that position alone. */
  public EmbeddedReport only(int position) {
    RunOutcome run = results.runs().get(position);
    CheckResults.Log log = CheckResults.Log.of(run.source().name(), List.of(run));
    return new EmbeddedReport(new CheckResults(List.of(log), false, false), checking);
  }

  public Evidence evidence() {
    List<String> folders = checking == null ? List.of() : checking.found().folders();
    return new Evidence(results, LogFolder.around(folders), this::provenance);
  }

  private Provenance provenance() {
    String version = EmbeddedReport.class.getPackage().getImplementationVersion();
    return Provenance.of(
        Objects.requireNonNullElse(version, "(not packaged)"),
        checking == null ? List.of() : checking.given().typed,
        results,
        checking == null ? List.of() : checking.given().files());
  }

  /** The requirements' descriptions and units, and each run's cells, as JSON. */
  public String matrix() {
    RequirementMatrix matrix = RequirementMatrix.of(results);
    return JsonText.of(
        json -> {
          json.writeArrayFieldStart("cells");
          for (RequirementMatrix.Row row : matrix.rows()) {
            for (int column = 0; column < matrix.columns().size(); column++) {
              MatrixCell cell = row.cells().get(column);
              json.writeStartObject();
              json.writeStringField("log", row.log());
              json.writeStringField("key", row.key());
              json.writeStringField("requirement", matrix.columns().get(column).name());
              json.writeStringField("description", matrix.columns().get(column).description());
              json.writeStringField("outcome", cell.outcome().label());
              json.writeRealField("margin", cell.margin());
              json.writeStringField("unit", matrix.columns().get(column).unit());
              json.writeNumberField("episodes", cell.episodes());
              json.writeTimeField("seconds_violated", cell.nanosViolated());
              json.writeEndObject();
            }
          }
          json.writeEndArray();
        });
  }

  /** For each run, the robustness of each requirement at each sample. */
  public ColumnTable[] series() throws InterruptedException {
    return tables(again(options().withSeries(true)), RunTables::series);
  }

  /** For each run, the outputs at each sample. */
  public ColumnTable[] outputs() throws InterruptedException {
    return tables(again(options()), RunTables::outputs);
  }

  private ColumnTable[] tables(CheckResults judged, Function<RunTables, List<ColumnTable>> kind) {
    List<ColumnTable> tables = new ArrayList<>();
    for (CheckResults.Log log : judged.logs()) {
      if (!log.runs().isEmpty()) {
        tables.addAll(
            kind.apply(new RunTables(log.runs(), paths(log.name()), options(), reading())));
      }
    }
    return tables.toArray(ColumnTable[]::new);
  }

  /** Refuses to go on unless the logs can be read again, and still give these results. */
  public void requireUnchanged() throws InterruptedException {
    again(options());
  }

  private CheckResults again(Options options) throws InterruptedException {
    for (Path log : checking().found().logs()) {
      if (!reading().tables().containsKey(log)
          && Files.exists(log)
          && !Files.isRegularFile(log)
          && !Files.isDirectory(log)) {
        throw new VergeException(log + " is no ordinary file, and so cannot be read again");
      }
    }
    CheckResults fresh = checking().judge(options);
    if (!brief(fresh).equals(brief(results))) {
      throw new VergeException(
          "the data has changed since it was checked; check it again, or check a copy of it");
    }
    return fresh;
  }

  private EmbeddedSpecification.Checking checking() {
    if (checking == null) {
      throw new VergeException("a monitor keeps no samples; check the log for series and plots");
    }
    return checking;
  }

  /** The files or tables from which the log of that name was read. */
  public List<Path> paths(String log) {
    return checking().paths(log);
  }

  public Options options() {
    return checking().options();
  }

  public LogOptions reading() {
    return checking().reading();
  }
}
