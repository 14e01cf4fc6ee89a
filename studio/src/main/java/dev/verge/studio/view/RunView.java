package dev.verge.studio.view;

import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Signal;
import dev.verge.analysis.inspect.CauseQuery;
import dev.verge.analysis.inspect.SubformulaValue;
import dev.verge.compile.CompiledSpecification;
import dev.verge.logs.ColumnBinding;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.OutcomeReason;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.ValueFormat;
import dev.verge.studio.plot.DownsampledCurve;
import dev.verge.studio.plot.FormulaCurves;
import dev.verge.studio.plot.FormulaPlotData;
import dev.verge.studio.plot.RunPlotData;
import dev.verge.studio.plot.SceneData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One run. Its times are seconds from its first sample, which a double holds closely enough. */
final class RunView {
  /** With more episodes than this, those too close to tell apart are shaded as one. */
  private static final int MAX_SHADED = 1000;

  private static final int MIN_SHADED = 50;
  private static final int MAX_LISTED = 20;
  private static final int MAX_ACTIONS = 200;

  private final RunOutcome run;
  private final Report report;
  private final SceneView scene;
  private final JsonWriter json;

  RunView(RunOutcome run, SceneData sceneData, JsonWriter json) {
    this.run = run;
    this.json = json;
    report = run.report();
    scene = new SceneView(sceneData, report.start(), json);
  }

  void write(@Nullable RunPlotData plotData, @Nullable String problem) throws IOException {
    json.writeStartObject();
    json.writeStringField("title", run.title());
    json.writeStringField("key", run.key());
    json.writeStringField("status", run.status().label());
    json.writeStringsField("reasons", run.reasons().stream().map(OutcomeReason::text).toList());
    json.writeRealField("margin", run.margin());
    json.writeNumberField("samples", report.samples());
    json.writeStringField("clock", run.source().timeStyle().name().toLowerCase(Locale.ROOT));
    json.writeStringField("origin", ValueFormat.seconds(report.start()));
    time("duration", report.end());
    json.writeBooleanField("exact", plotData == null || plotData.isExact());
    json.writeBooleanField(
        "held", CompiledSpecification.of(run.specification()).inspector().holdsValues());
    json.writeStringField("problem", problem);
    json.writeEach("inputs", report.inputs(), this::input);
    json.writeNumberField("actionCount", report.actions().size());
    json.writeEach("actions", report.actions().stream().limit(MAX_ACTIONS).toList(), this::action);
    scene.sets();
    json.writeEach(
        "surprises",
        report.surprises().stream().limit(MAX_LISTED).toList(),
        surprise -> {
          json.writeStringField("environment", surprise.environment());
          time("time", surprise.time());
        });
    json.writeEach(
        "requirements", report.requirements().keySet(), name -> requirement(name, plotData));
    json.writeArrayFieldStart("curves");
    for (DownsampledCurve curve :
        plotData == null ? List.<DownsampledCurve>of() : plotData.curves()) {
      curve(curve, -1);
    }
    for (String name : report.requirements().keySet()) {
      List<FormulaCurves> bindings =
          plotData == null
              ? List.of()
              : plotData.sheet(name).map(FormulaPlotData::bindings).orElse(List.of());
      for (int binding = 0; binding < bindings.size(); binding++) {
        for (DownsampledCurve curve : bindings.get(binding).curves()) {
          curve(curve, binding);
        }
      }
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void action(Report.RaisedAction action) throws IOException {
    time("time", action.time());
    json.writeStringField("name", action.name());
    json.writeStringsField(
        "arguments", action.arguments().stream().map(ValueFormat::value).toList());
    json.writeStringField("objects", ValueFormat.objects(action.objects()));
  }

  private void input(Report.Feed feed) throws IOException {
    Optional<ColumnBinding> binding = run.source().binding(feed.signal().name());
    json.writeStringField("name", feed.signal().name());
    json.writeStringField(
        "tag", feed.signal().source() instanceof Signal.Reports it ? it.tag() : null);
    json.writeStringField("column", binding.map(ColumnBinding::column).orElse(null));
    json.writeStringField(
        "unit",
        binding
            .map(ColumnBinding::convertedTo)
            .or(() -> binding.map(ColumnBinding::unit))
            .orElse(feed.signal().unit()));
    json.writeNumberField("values", feed.values());
    json.writeTimeField("silence", feed.longestSilence());
  }

  private void requirement(String name, @Nullable RunPlotData plotData) throws IOException {
    FormulaPlotData sheet = plotData == null ? null : plotData.sheet(name).orElse(null);
    Result result = report.requirement(name);
    json.writeStringField("name", name);
    json.writeStringField("description", run.specification().description(name));
    json.writeStringField("formula", run.specification().formula(name));
    json.writeStringField("status", run.isUntested(name) ? "untested" : run.status(name).label());
    json.writeStringField("headline", run.headline(name));
    json.writeStringsField("remarks", run.remarks(name));
    json.writeBooleanField("chance", result.estimate() != null);
    json.writeNumberField("episodeCount", result.episodes().size());
    scene.requirement(name, result.episodes(), most());
    List<FormulaCurves> bindings = sheet == null ? List.of() : sheet.bindings();
    json.writeArrayFieldStart("shadings");
    if (bindings.isEmpty()) {
      shading(result.episodes(), most());
    }
    for (FormulaCurves binding : bindings) {
      shading(binding.episodes(), Math.max(MIN_SHADED, most() / bindings.size()));
    }
    json.writeEndArray();
    json.writeEach(
        "episodes",
        sheet == null ? List.<FormulaPlotData.Case>of() : sheet.cases(),
        each -> {
          Result.Episode episode = each.episode();
          time("start", episode.start());
          time("end", episode.end());
          time("worstAt", episode.worstAt());
          json.writeStringField("shortfall", ValueFormat.shortfall(episode));
          json.writeStringField("objects", ValueFormat.objects(episode.objects()));
          json.writeNumberField("binding", bindings.indexOf(each.binding()));
          why(each.binding().inquiry(), each.finding());
        });
    why(
        sheet == null ? null : bindings.getFirst().inquiry(),
        sheet == null ? Optional.empty() : sheet.whole());
  }

  private void why(@Nullable CauseQuery inquiry, Optional<SubformulaValue> finding)
      throws IOException {
    json.writeFieldName("why");
    if (inquiry == null || finding.isEmpty()) {
      json.writeNull();
    } else {
      new CauseTreeView(inquiry, report.start(), json).write(finding.get());
    }
  }

  /** How many episodes of each requirement are shaded apart, or marked in its scene. */
  private int most() {
    return Math.max(MIN_SHADED, MAX_SHADED / report.requirements().size());
  }

  /** Starts and ends in turn. */
  private void shading(List<Result.Episode> episodes, int most) throws IOException {
    long blur = episodes.size() > most ? (report.end() - report.start()) / most : -1;
    List<Long> edges = new ArrayList<>();
    for (Result.Episode episode : episodes) {
      if (!edges.isEmpty() && episode.start() - edges.getLast() <= blur) {
        edges.add(Math.max(edges.removeLast(), episode.end()));
      } else {
        edges.addAll(List.of(episode.start(), episode.end()));
      }
    }
    numbers(edges.stream().mapToDouble(this::seconds).toArray());
  }

  /** The binding is −1 for a curve that is no part of a formula. */
  private void curve(DownsampledCurve curve, int binding) throws IOException {
    DownsampledCurve.Caption caption = curve.caption();
    json.writeStartObject();
    json.writeStringField("kind", caption.kind());
    json.writeStringField("name", caption.name());
    json.writeStringField("group", caption.group());
    json.writeStringsField("requirements", List.copyOf(caption.requirements()));
    if (binding >= 0) {
      json.writeNumberField("binding", binding);
    }
    if (caption.labels() != null) {
      json.writeStringsField("labels", caption.labels());
      int[] mixed = curve.mixed();
      json.writeFieldName("mixed");
      json.writeArray(mixed, 0, mixed.length);
    }
    json.writeFieldName("times");
    numbers(LongStream.of(curve.times()).mapToDouble(this::seconds).toArray());
    json.writeFieldName("values");
    numbers(curve.values());
    json.writeEndObject();
  }

  /** Little-endian doubles in Base64, which hold NaN and the infinities as they are. */
  private void numbers(double[] values) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(values);
    json.writeBinary(bytes.array());
  }

  private void time(String name, long nanos) throws IOException {
    json.writeNumberField(name, seconds(nanos));
  }

  private double seconds(long nanos) {
    return (nanos - report.start()) / 1e9;
  }
}
