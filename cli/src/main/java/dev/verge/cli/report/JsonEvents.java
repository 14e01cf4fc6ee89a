package dev.verge.cli.report;

import dev.verge.Estimate;
import dev.verge.Output;
import dev.verge.Requirement;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** A live stream as JSON Lines. The reason for the exit code goes to standard error. */
public final class JsonEvents implements EventWriter {
  private final Json json;
  private final PrintStream err;
  private final boolean keyed;

  public JsonEvents(OutputStream out, PrintStream err, boolean keyed) throws IOException {
    json = new Json(new BufferedOutputStream(out, 1 << 16));
    this.err = err;
    this.keyed = keyed;
  }

  @Override
  public void write(Moment moment) throws IOException {
    json.writeStartObject();
    json.writeTimeField("time", moment.time());
    if (keyed) {
      json.writeStringField("key", moment.key());
    }
    if (moment.cause() != Moment.Cause.SAMPLE) {
      json.writeBooleanField(moment.cause() == Moment.Cause.SILENCE ? "silence" : "late", true);
    }
    json.writeObjectFieldStart("verdicts");
    for (Requirement requirement : moment.requirements()) {
      json.writeStringField(requirement.name(), requirement.verdict().label());
    }
    json.writeEndObject();
    probabilities(moment.requirements());
    json.writeObjectFieldStart("outputs");
    for (Output output : moment.outputs()) {
      json.writeFieldName(output.name());
      json.writeExact(output.exact());
    }
    json.writeEndObject();
    actions(moment.actions());
    if (!moment.episodes().isEmpty()) {
      episodes(moment.episodes());
    }
    json.writeEndObject();
    json.writeRaw('\n');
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
        Estimates.write(estimate, json);
        json.writeEndObject();
      }
    }
    if (any) {
      json.writeEndObject();
    }
  }

  private void actions(List<Moment.Raised> actions) throws IOException {
    json.writeArrayFieldStart("actions");
    for (Moment.Raised action : actions) {
      json.writeStartObject();
      json.writeStringField("name", action.name());
      json.writeArrayFieldStart("arguments");
      for (Object argument : action.arguments()) {
        json.writeExact(argument);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void episodes(List<Moment.Episode> episodes) throws IOException {
    json.writeArrayFieldStart("episodes");
    for (Moment.Episode episode : episodes) {
      json.writeStartObject();
      json.writeStringField("requirement", episode.requirement());
      json.writeTimeField("start", episode.start());
      json.writeTimeField("end", episode.end());
      json.writeRealField("robustness", episode.robustness());
      JsonResult.hops("", episode.hops(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  @Override
  public void flush() throws IOException {
    json.flush();
  }

  @Override
  public void finish(Findings findings) throws IOException {
    flush();
    Run worst = findings.ranking().getFirst();
    if (worst.status() != Status.PASSED) {
      String where = keyed ? ": " + worst.key() + ": " : ": ";
      String heading = TextReport.heading(new Style(false), worst.status());
      err.println(heading + Style.harmless(where + worst.reasons().getFirst().text()));
    }
  }
}
