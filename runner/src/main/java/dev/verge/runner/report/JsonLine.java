package dev.verge.runner.report;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.verge.Estimate;
import dev.verge.Output;
import dev.verge.Report.RaisedAction;
import dev.verge.Requirement;
import dev.verge.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;

/** A moment of a live run as one JSON object. */
public final class JsonLine {
  private final JsonWriter json;
  private final boolean keyed;
  private final ByteArrayOutputStream scratchBytes = new ByteArrayOutputStream();
  private final JsonWriter scratch = new JsonWriter(scratchBytes);
  private Verdict[] verdicts = {};
  private SerializedString verdictsText = new SerializedString("{}");

  public JsonLine(JsonWriter json, boolean keyed) throws IOException {
    this.json = json;
    this.keyed = keyed;
  }

  private void start(StepEvents moment) throws IOException {
    json.writeStartObject();
    json.writeTimeField("time", moment.time());
    if (keyed) {
      json.writeStringField("key", moment.key());
    }
    if (moment.cause() != StepEvents.Cause.SAMPLE) {
      json.writeBooleanField(
          moment.cause() == StepEvents.Cause.LATE_SAMPLE ? "late" : "silence", true);
    }
    if (moment.cause() == StepEvents.Cause.OUTAGE) {
      json.writeBooleanField("disconnected", true);
    }
  }

  /** One of the moment's actions, by itself. */
  public void write(StepEvents moment, RaisedAction action) throws IOException {
    start(moment);
    json.writeAction(action.name(), action.objects(), action.arguments());
    json.writeEndObject();
  }

  public void write(StepEvents moment) throws IOException {
    start(moment);
    fields(moment);
    json.writeEndObject();
  }

  /** The same, with these inputs and the margins. A margin that hops outrank is left out. */
  void writeInDetail(StepEvents moment, Set<String> inputs) throws IOException {
    start(moment);
    fields(moment);
    json.writeValuesField("inputs", moment.inputs(inputs));
    json.writeObjectFieldStart("margins");
    for (Requirement requirement : moment.requirements()) {
      if (requirement.hops().isEmpty()) {
        json.writeRealField(requirement.name(), requirement.margin());
      }
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void fields(StepEvents moment) throws IOException {
    json.writeFieldName("verdicts");
    json.delegate().writeRawValue(verdicts(moment));
    probabilities(moment.requirements());
    json.writeObjectFieldStart("outputs");
    for (Output output : moment.outputs()) {
      json.writeFieldName(output.name());
      json.writeExact(output.exact());
    }
    json.writeEndObject();
    actions(moment.actions());
    if (!moment.episodes().isEmpty()) {
      json.writeEach("episodes", moment.episodes(), this::episode);
    }
  }

  /** Most lines have the verdicts of the line before, whose text is kept. */
  private SerializedString verdicts(StepEvents moment) throws IOException {
    int count = moment.requirements().size();
    boolean same = verdicts.length == count;
    verdicts = same ? verdicts : new Verdict[count];
    for (int index = 0; index < count; index++) {
      if (verdicts[index] != moment.verdict(index)) {
        verdicts[index] = moment.verdict(index);
        same = false;
      }
    }
    if (!same) {
      scratch.writeStartObject();
      for (int index = 0; index < count; index++) {
        scratch.writeStringField(moment.requirements().get(index).name(), verdicts[index].label());
      }
      scratch.writeEndObject();
      scratch.flush();
      verdictsText = new SerializedString(scratchBytes.toString(StandardCharsets.UTF_8));
      scratchBytes.reset();
    }
    return verdictsText;
  }

  /** The field is left out unless some requirement has a probability. */
  private void probabilities(List<Requirement> requirements) throws IOException {
    boolean any = false;
    for (Requirement requirement : requirements) {
      Estimate estimate = requirement.estimate().orElse(null);
      if (estimate != null) {
        if (!any) {
          json.writeObjectFieldStart("probabilities");
        }
        any = true;
        json.writeObjectFieldStart(requirement.name());
        EstimateFormat.write(estimate, json);
        json.writeEndObject();
      }
    }
    if (any) {
      json.writeEndObject();
    }
  }

  private void actions(List<RaisedAction> actions) throws IOException {
    json.writeArrayFieldStart("actions");
    for (RaisedAction action : actions) {
      json.writeStartObject();
      json.writeAction(action.name(), action.objects(), action.arguments());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void episode(StepEvents.Episode episode) throws IOException {
    json.writeStringField("requirement", episode.requirement());
    json.writeObjects(episode.objects());
    json.writeTimeField("start", episode.start());
    json.writeTimeField("end", episode.end());
    json.writeRealField("robustness", episode.robustness());
    JsonResult.hops("", episode.hops(), json);
    json.writeRealField("margin", episode.margin());
    JsonResult.hops("margin_", episode.marginHops(), json);
  }
}
