package dev.verge.runner.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.runner.report.JsonWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Writes one JSON object into a string. */
@FunctionalInterface
interface JsonText {
  void fields(JsonWriter json) throws IOException;

  static String of(JsonText content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(512);
    try (JsonWriter json = new JsonWriter(out)) {
      json.writeStartObject();
      content.fields(json);
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8);
  }
}
