package dev.verge.runner.report;

import dev.verge.Estimate;
import dev.verge.Hops;
import dev.verge.Result;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One requirement's result as the fields of a JSON object. */
final class JsonResult {
  private JsonResult() {}

  static void write(Result result, JsonWriter json) throws IOException {
    json.writeStringField("verdict", result.verdict().label());
    json.writeTimeField("decided_at", result.decidedAt());
    json.writeBooleanField("conditional", result.conditional());
    json.writeRealField("margin", result.margin());
    hops("margin_", result.marginHops(), json);
    json.writeRealField("robustness", result.robustness());
    hops("", result.hops(), json);
    Estimate estimate = result.estimate();
    if (estimate != null) {
      EstimateFormat.write(estimate, json);
      EstimateFormat.writeLosses(estimate, json);
    }
    json.writeBooleanField("vacuous", result.vacuous());
    json.writeEach("episodes", result.episodes(), episode -> episode(episode, json));
    json.writeEach(
        "pending",
        result.pending(),
        pending -> {
          json.writeTimeField("since", pending.since());
          json.writeTimeField("deadline", pending.deadline());
        });
    json.writeStringsField("notes", result.notes());
    series("series", result.series(), json);
    series("hops_series", result.hopsSeries(), json);
  }

  private static void series(String name, double[] values, JsonWriter json) throws IOException {
    if (values.length > 0) {
      json.writeArrayFieldStart(name);
      for (double value : values) {
        json.writeReal(value);
      }
      json.writeEndArray();
    }
  }

  /** The first part of a hybrid distance, if there is one. */
  static void hops(String prefix, @Nullable Hops hops, JsonWriter json) throws IOException {
    if (hops != null) {
      json.writeRealField(prefix + "hops", hops.count());
      json.writeStringField(prefix + "mode", hops.mode());
    }
  }

  private static void episode(Result.Episode episode, JsonWriter json) throws IOException {
    json.writeTimeField("start", episode.start());
    json.writeTimeField("end", episode.end());
    json.writeObjects(episode.objects());
    json.writeRealField("margin", episode.margin());
    hops("margin_", episode.marginHops(), json);
    json.writeRealField("robustness", episode.robustness());
    hops("", episode.hops(), json);
    if (episode.shortfall().isPresent()) {
      json.writeRealField("shortfall", episode.shortfall().getAsDouble());
      hops("shortfall_", episode.shortfallHops(), json);
    }
    json.writeTimeField("worst_at", episode.worstAt());
    json.writeValuesField("values", episode.values());
  }
}
