package dev.verge.runner.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import dev.verge.Rational;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A JSON writer that knows Verge's conventions for times, infinities and unknown values. */
public final class JsonWriter extends JsonGeneratorDelegate {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator("")
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .build();

  /** Writes fields into an object that is open. */
  @FunctionalInterface
  public interface Fields {
    void writeTo(JsonWriter json) throws IOException;
  }

  /** Writes an item's fields into an object that is open. */
  @FunctionalInterface
  public interface ItemFields<T> {
    void write(T item) throws IOException;
  }

  /** Buffers its output until {@link #flush}. */
  public JsonWriter(OutputStream out) throws IOException {
    super(FACTORY.createGenerator(out));
  }

  /** Writes one object, and ends the line. */
  public static void writeLine(OutputStream out, Fields fields) throws IOException {
    try (JsonWriter json = new JsonWriter(out)) {
      json.writeStartObject();
      fields.writeTo(json);
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  /** An array with an object for each item. */
  public <T> void writeEach(String name, Iterable<T> items, ItemFields<T> fields)
      throws IOException {
    writeArrayFieldStart(name);
    for (T item : items) {
      writeStartObject();
      fields.write(item);
      writeEndObject();
    }
    writeEndArray();
  }

  /** A time or a duration, as exact seconds. */
  public void writeTimeField(String name, long nanos) throws IOException {
    writeFieldName(name);
    writeNumber(ValueFormat.seconds(nanos));
  }

  public void writeTimeField(String name, OptionalLong nanos) throws IOException {
    if (nanos.isPresent()) {
      writeTimeField(name, nanos.getAsLong());
    } else {
      writeNullField(name);
    }
  }

  public void writeStringsField(String name, List<String> strings) throws IOException {
    writeFieldName(name);
    writeArray(strings.toArray(String[]::new), 0, strings.size());
  }

  public void writeRealField(String name, double value) throws IOException {
    writeFieldName(name);
    writeReal(value);
  }

  /** NaN is null, the infinities are strings, and zero has no sign. */
  public void writeReal(double value) throws IOException {
    if (Double.isFinite(value)) {
      writeNumber(value + 0.0);
    } else if (Double.isNaN(value)) {
      writeNull();
    } else {
      writeString(value > 0 ? "inf" : "-inf");
    }
  }

  /** An object of values as {@link dev.verge.Output#exact} gives them. */
  public void writeValuesField(String name, Map<String, ? extends @Nullable Object> values)
      throws IOException {
    writeObjectFieldStart(name);
    for (Map.Entry<String, ? extends @Nullable Object> value : values.entrySet()) {
      writeFieldName(value.getKey());
      writeExact(value.getValue());
    }
    writeEndObject();
  }

  /** The fields of an action. */
  void writeAction(String name, Map<String, String> objects, List<@Nullable Object> arguments)
      throws IOException {
    writeStringField("name", name);
    writeObjects(objects);
    writeArrayFieldStart("arguments");
    for (Object argument : arguments) {
      writeExact(argument);
    }
    writeEndArray();
  }

  /** A value as {@link dev.verge.Output#exact} gives it. */
  public void writeExact(@Nullable Object value) throws IOException {
    switch (value) {
      case null -> writeNull();
      case Double real -> writeReal(real);
      case Long whole -> writeNumber(whole);
      case Boolean truth -> writeBoolean(truth);
      case Rational fraction -> writeFraction(fraction);
      default -> writeString(value.toString());
    }
  }

  /** All the digits of a decimal; the nearest double for a fraction such as 1/3. */
  private void writeFraction(Rational fraction) throws IOException {
    String exact = fraction.toString();
    if (exact.contains("/")) {
      writeReal(fraction.doubleValue());
    } else {
      writeNumber(exact);
    }
  }

  /** Writes the field {@code objects}, with each variable's identity, unless there is none. */
  public void writeObjects(Map<String, String> objects) throws IOException {
    if (!objects.isEmpty()) {
      writeValuesField("objects", objects);
    }
  }
}
