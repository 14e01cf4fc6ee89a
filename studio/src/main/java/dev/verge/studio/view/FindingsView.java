package dev.verge.studio.view;

import dev.verge.Options;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.runner.evidence.Evidence;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.RunOutcome;
import dev.verge.studio.StandalonePage;
import dev.verge.studio.plot.RunPlotData;
import dev.verge.studio.plot.SceneData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * Everything that one check judged, worst first.
 *
 * @param paths the files from which a run was read
 */
public record FindingsView(
    CheckResults findings,
    Function<RunOutcome, List<Path>> paths,
    Options options,
    LogOptions reading) {
  private static final int MAX_PORTRAITS = 6;
  private static final int MAX_LISTED = 1000;

  /** Writes the HTML report, with the evidence that these findings are part of. */
  public void html(Evidence evidence, OutputStream out) throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    try (JsonWriter json = new JsonWriter(data)) {
      json.writeStartObject();
      fields(json);
      json.writeFieldName("evidence");
      new EvidenceView(evidence, json).write();
      json.writeEndObject();
    }
    StandalonePage.report(data.toByteArray(), out);
  }

  void write(JsonWriter json) throws IOException {
    json.writeStartObject();
    fields(json);
    json.writeEndObject();
  }

  private void fields(JsonWriter json) throws IOException {
    List<RunOutcome> ranking = findings.ranking();
    int portraits = Math.min(MAX_PORTRAITS, ranking.size());
    json.writeStringField("status", findings.status().label());
    json.writeStringsField("errors", findings.errors().stream().limit(MAX_LISTED).toList());
    json.writeNumberField("total", ranking.size());
    json.writeArrayFieldStart("runs");
    for (RunOutcome run : ranking.subList(0, portraits)) {
      portray(run, portraits, json);
    }
    json.writeEndArray();
    json.writeEach(
        "others",
        ranking.subList(portraits, Math.min(MAX_LISTED, ranking.size())),
        run -> {
          json.writeStringField("title", run.title());
          json.writeStringField("status", run.status().label());
          json.writeRealField("margin", run.margin());
          json.writeStringField(
              "reason", run.reasons().isEmpty() ? "" : run.reasons().getFirst().text());
        });
  }

  /** The verdicts stand even if the plots cannot be made, as when an output overflows. */
  private void portray(RunOutcome run, int portraits, JsonWriter json) throws IOException {
    RunPlotData plotData = null;
    String problem = null;
    SceneData scene = new SceneData(run.specification());
    boolean drawn = !scene.sets().isEmpty();
    try {
      SampleReloader log =
          SampleReloader.of(run.specification(), paths.apply(run), reading, run.key());
      plotData =
          new RunPlotData(
              run.specification(), options, run.report(), log, drawn ? 2 * portraits : portraits);
      if (drawn) {
        scene.read(run.report(), plotData, log.withSets(scene.sets()), portraits);
      }
    } catch (VergeException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      problem =
          (plotData == null ? "There are no plots: " : "There is no scene: ") + e.getMessage();
    }
    new RunView(run, scene, json).write(plotData, problem);
  }
}
