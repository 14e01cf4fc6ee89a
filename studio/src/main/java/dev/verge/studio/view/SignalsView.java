package dev.verge.studio.view;

import dev.verge.lang.text.Spelling;
import dev.verge.logs.LogOptions;
import dev.verge.logs.LogSurvey;
import dev.verge.logs.Logs;
import dev.verge.logs.survey.SetDeclarations;
import dev.verge.logs.survey.SignalEnvelope.Stretch;
import dev.verge.runner.report.JsonWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What {@code verge signals} says of each of some logs, with a small plot of each signal. */
final class SignalsView {
  private static final int FULL_SCALE = 255;

  private SignalsView() {}

  static void write(List<Path> logs, LogOptions reading, JsonWriter json) throws IOException {
    json.writeEach(
        "logs",
        logs,
        log -> {
          LogSurvey survey = Logs.survey(log, reading);
          json.writeNumberField("samples", survey.samples());
          json.writeStringsField("notes", survey.notes());
          json.writeStringsField("declarations", SetDeclarations.of(survey));
          json.writeArrayFieldStart("signals");
          for (LogSurvey.Entry entry : survey.signals()) {
            json.writeStartObject();
            json.writeStringField("name", entry.name());
            json.writeStringField("spelling", Spelling.name(entry.name()));
            json.writeStringField("type", entry.type().label());
            json.writeStringField("unit", entry.unit());
            json.writeNumberField("values", entry.values());
            json.writeRealField("min", entry.min());
            json.writeRealField("max", entry.max());
            json.writeStringsField("texts", entry.texts());
            json.writeBinaryField("envelope", envelope(entry, survey));
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  /**
   * Three bytes a stretch: its place in the log's time, and its least and greatest in the signal's
   * range.
   */
  private static byte[] envelope(LogSurvey.Entry entry, LogSurvey survey) {
    List<Stretch> stretches = entry.envelope().stretches();
    double low = stretches.stream().mapToDouble(Stretch::least).min().orElse(0);
    double high = stretches.stream().mapToDouble(Stretch::greatest).max().orElse(0);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Stretch stretch : stretches) {
      bytes.write(scaled((double) stretch.start(), (double) survey.start(), (double) survey.end()));
      bytes.write(scaled(stretch.least(), low, high));
      bytes.write(scaled(stretch.greatest(), low, high));
    }
    return bytes.toByteArray();
  }

  private static int scaled(double value, double low, double high) {
    return Math.clamp(
        Math.round(FULL_SCALE * (high > low ? (value - low) / (high - low) : 0.5)), 0, FULL_SCALE);
  }
}
