package dev.verge.cli.report;

import dev.verge.Result;
import java.io.IOException;
import java.util.Map;

/** One requirement's result as a JSON object. */
final class JsonResult {
  private JsonResult() {}

  static void write(Result result, Json json) throws IOException {
    json.writeStartObject();
    json.writeStringField("verdict", result.verdict().label());
    json.writeTimeField("decided_at", result.decidedAt());
    json.writeBooleanField("conditional", result.conditional());
    json.writeRealField("robustness", result.robustness());
    json.writeBooleanField("vacuous", result.vacuous());
    json.writeArrayFieldStart("episodes");
    for (Result.Episode episode : result.episodes()) {
      episode(episode, json);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("pending");
    for (Result.Pending pending : result.pending()) {
      json.writeStartObject();
      json.writeTimeField("since", pending.since());
      json.writeTimeField("deadline", pending.deadline());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeStringsField("notes", result.notes());
    if (result.series().length > 0) {
      json.writeArrayFieldStart("series");
      for (double robustness : result.series()) {
        json.writeReal(robustness);
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private static void episode(Result.Episode episode, Json json) throws IOException {
    json.writeStartObject();
    json.writeTimeField("start", episode.start());
    json.writeTimeField("end", episode.end());
    json.writeRealField("robustness", episode.robustness());
    if (episode.shortfall().isPresent()) {
      json.writeRealField("shortfall", episode.shortfall().getAsDouble());
    }
    json.writeTimeField("worst_at", episode.worstAt());
    json.writeObjectFieldStart("values");
    for (Map.Entry<String, Object> value : episode.values().entrySet()) {
      json.writeFieldName(value.getKey());
      json.writeExact(value.getValue());
    }
    json.writeEndObject();
    json.writeEndObject();
  }
}
