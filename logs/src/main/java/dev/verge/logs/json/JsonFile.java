package dev.verge.logs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.verge.Type;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON document: an array of samples; an object that has such an array under {@code trace} or
 * {@code samples}, and may give {@code types}; or samples one after another.
 */
public final class JsonFile implements RowSource {
  private static final Set<String> SAMPLES = Set.of("trace", "samples");

  private final InputStream in;
  private final JsonParser json;
  private final Reading reading;
  private final boolean inArray;
  private final @Nullable ObjectReader reader;
  private boolean ended;

  /** Opens the document anew. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** Reads the start of the document through {@code preview}, and then all of {@code in}. */
  public JsonFile(Opener preview, InputStream in, Reading reading) throws IOException {
    this.in = in;
    this.reading = reading;
    reading.expectLateNames();
    boolean wrapped;
    try (JsonParser json = Json.FACTORY.createParser(preview.open())) {
      wrapped =
          located(
              json, reading, () -> json.nextToken() == JsonToken.START_OBJECT && toSamples(json));
    }
    try (JsonParser first = Json.FACTORY.createParser(preview.open())) {
      reader = located(first, reading, () -> firstObject(first, wrapped));
    }
    json = Json.FACTORY.createParser(in);
    inArray = located(json, reading, () -> toFirstSample(json, wrapped));
    ended = reader == null;
  }

  private @Nullable ObjectReader firstObject(JsonParser first, boolean wrapped) throws IOException {
    toFirstSample(first, wrapped);
    if (first.currentToken() == null || first.currentToken() == JsonToken.END_ARRAY) {
      return null;
    }
    ObjectReader.requireObject(first);
    return new ObjectReader(new Keys(reading, first), reading);
  }

  /** Moves to the first sample, and returns whether the samples are in an array. */
  private static boolean toFirstSample(JsonParser json, boolean wrapped) throws IOException {
    json.nextToken();
    boolean inArray = wrapped ? toSamples(json) : json.currentToken() == JsonToken.START_ARRAY;
    if (inArray) {
      json.nextToken();
    }
    return inArray;
  }

  /** Moves through an object to the start of its array of samples; false if it has none. */
  private static boolean toSamples(JsonParser json) throws IOException {
    for (String name; (name = json.nextFieldName()) != null; json.skipChildren()) {
      if (json.nextToken() == JsonToken.START_ARRAY && SAMPLES.contains(name)) {
        return true;
      }
    }
    return false;
  }

  /** The types that a document gives its variables. */
  public static Map<String, Type> types(InputStream in, Reading reading) throws IOException {
    Map<String, Type> types = new LinkedHashMap<>();
    try (JsonParser json = Json.FACTORY.createParser(in)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        for (String name; (name = json.nextFieldName()) != null; json.skipChildren()) {
          if (json.nextToken() == JsonToken.START_OBJECT && name.equals("types")) {
            for (String variable; (variable = json.nextFieldName()) != null; ) {
              json.nextToken();
              types.put(
                  variable, type(json.getText(), json.currentLocation().getLineNr(), reading));
            }
            break;
          }
        }
      }
    } catch (JsonProcessingException | EOFException e) {
      // Reading the samples comes to the same place, and knows whether the log was cut short.
    }
    return types;
  }

  private static Type type(String name, int line, Reading reading) {
    for (Type type : Type.values()) {
      if (type.label().equalsIgnoreCase(name.strip())) {
        return type;
      }
    }
    throw reading.error(
        line, Fault.quote(name) + " is not a type: use int, rational, real, bool, text or event");
  }

  @Override
  public @Nullable Rows next() {
    if (ended || reader == null) {
      return null;
    }
    Rows rows = reading.newRows(Rows.BLOCK);
    int firstLine = json.currentTokenLocation().getLineNr();
    rows.setLineBase(firstLine);
    int whole = 0;
    try {
      while (!ended && whole < Rows.BLOCK) {
        reader.read(json, rows, rows.add(json.currentTokenLocation().getLineNr() - firstLine));
        whole++;
        ended = json.nextToken() == (inArray ? JsonToken.END_ARRAY : null);
      }
      while (ended && !json.getParsingContext().inRoot()) {
        json.nextToken();
      }
      if (ended && json.nextToken() != null) {
        throw new Fault("more JSON follows the end of the samples");
      }
    } catch (Fault fault) {
      throw reading.error(json.currentLocation().getLineNr(), fault.reason());
    } catch (IOException e) {
      if (!(e instanceof EOFException) && !Json.breaksOff(e) && !isExhausted()) {
        throw error(json, reading, e);
      }
      reading.cutShort("line " + json.currentLocation().getLineNr() + " breaks off");
      rows.truncate(whole);
      ended = true;
    }
    return rows;
  }

  /**
   * Whether the parser failed on the document's last bytes, in a value that they left unfinished.
   */
  private boolean isExhausted() {
    try {
      return !json.getParsingContext().inRoot()
          && json.releaseBuffered(OutputStream.nullOutputStream()) == 0
          && in.read() < 0;
    } catch (IOException closedAtItsEnd) {
      return true;
    }
  }

  private interface Step<T extends @Nullable Object> {
    T run() throws IOException;
  }

  /** Runs a step of parsing, and gives its errors their line. */
  private static <T extends @Nullable Object> T located(
      JsonParser json, Reading reading, Step<T> step) {
    try {
      return step.run();
    } catch (Fault fault) {
      throw reading.error(json.currentLocation().getLineNr(), fault.reason());
    } catch (IOException e) {
      throw error(json, reading, e);
    }
  }

  private static RuntimeException error(JsonParser json, Reading reading, IOException e) {
    return e instanceof JsonProcessingException invalid
        ? reading.error(json.currentLocation().getLineNr(), Json.reason(invalid))
        : reading.error(e);
  }

  @Override
  public void close() {
    try {
      json.close();
    } catch (IOException e) {
      throw reading.error(e);
    }
  }
}
