package dev.verge.logs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.verge.Type;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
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

  private final LookbackStream tape;
  private final JsonParser json;
  private final ReadSession reading;
  private final boolean inArray;
  private final @Nullable ObjectReader reader;
  private final RepeatedLayoutReader repeats;
  private boolean ended;

  // An error waits until the rows before it have been handed over.
  private @Nullable RuntimeException error;

  /** Opens the document anew. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** Reads the start of the document through {@code preview}, and then all of {@code in}. */
  public JsonFile(Opener preview, InputStream in, ReadSession reading) throws IOException {
    tape = new LookbackStream(in);
    this.reading = reading;
    reading.expectLateNames();
    boolean wrapped;
    try (JsonParser json = JsonDialect.FACTORY.createParser(preview.open())) {
      wrapped =
          located(
              json, reading, () -> json.nextToken() == JsonToken.START_OBJECT && toSamples(json));
    }
    try (JsonParser first = JsonDialect.FACTORY.createParser(preview.open())) {
      reader = located(first, reading, () -> firstObject(first, wrapped));
    }
    json = JsonDialect.FACTORY.createParser(tape);
    repeats = new RepeatedLayoutReader(tape, json, reading);
    inArray = located(json, reading, () -> toFirstSample(json, wrapped));
    ended = reader == null;
  }

  private @Nullable ObjectReader firstObject(JsonParser first, boolean wrapped) throws IOException {
    toFirstSample(first, wrapped);
    if (first.currentToken() == null || first.currentToken() == JsonToken.END_ARRAY) {
      return null;
    }
    ObjectReader.requireObject(first);
    return new ObjectReader(new KeyTree(reading, first), reading);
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
  public static Map<String, Type> types(InputStream in, ReadSession reading) throws IOException {
    Map<String, Type> types = new LinkedHashMap<>();
    try (JsonParser json = JsonDialect.FACTORY.createParser(in)) {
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

  private static Type type(String name, int line, ReadSession reading) {
    for (Type type : Type.values()) {
      if (type.label().equalsIgnoreCase(name.strip())) {
        return type;
      }
    }
    throw reading.error(
        line, Fault.quote(name) + " is not a type: use int, rational, real, bool, text or event");
  }

  @Override
  public @Nullable RowBlock next() {
    if (error != null) {
      throw error;
    } else if (ended || reader == null) {
      return null;
    }
    try {
      RowBlock alike = repeats.next();
      return alike != null ? alike : parse(reader);
    } catch (Fault fault) {
      throw reading.error(line(), fault.reason());
    }
  }

  private long line() {
    return repeats.lines() + json.currentLocation().getLineNr();
  }

  /** Parses the samples up to the next try at repeating one. */
  private RowBlock parse(ObjectReader reader) {
    int count = repeats.stretch();
    RowBlock rows = reading.newRows(count);
    int firstLine = json.currentTokenLocation().getLineNr();
    rows.setLineBase(repeats.lines() + firstLine);
    int whole = 0;
    try {
      while (!ended && whole < count) {
        if (whole == count - 1) {
          repeats.beforeModel();
        }
        reader.read(json, rows, rows.add(json.currentTokenLocation().getLineNr() - firstLine));
        whole++;
        ended = json.nextToken() == (inArray ? JsonToken.END_ARRAY : null);
      }
      if (json.currentToken() == JsonToken.START_OBJECT) {
        repeats.afterModel(reader.keys());
      }
      while (ended && !json.getParsingContext().inRoot()) {
        json.nextToken();
      }
      if (ended && json.nextToken() != null) {
        throw new Fault("more JSON follows the end of the samples");
      }
    } catch (Fault fault) {
      error = reading.error(line(), fault.reason());
    } catch (IOException e) {
      if (e instanceof EOFException || JsonDialect.breaksOff(e) || isExhausted()) {
        reading.cutShort("line " + line() + " breaks off");
        ended = true;
      } else {
        error = error(line(), reading, e);
      }
    }
    rows.truncate(whole);
    return rows;
  }

  /**
   * Whether the parser failed on the document's last bytes, in a value that they left unfinished.
   */
  private boolean isExhausted() {
    try {
      return !json.getParsingContext().inRoot()
          && json.releaseBuffered(OutputStream.nullOutputStream()) == 0
          && tape.read() < 0;
    } catch (IOException closedAtItsEnd) {
      return true;
    }
  }

  private interface Step<T extends @Nullable Object> {
    T run() throws IOException;
  }

  /** Runs a step of parsing, and gives its errors their line. */
  private static <T extends @Nullable Object> T located(
      JsonParser json, ReadSession reading, Step<T> step) {
    try {
      return step.run();
    } catch (Fault fault) {
      throw reading.error(json.currentLocation().getLineNr(), fault.reason());
    } catch (IOException e) {
      throw error(json.currentLocation().getLineNr(), reading, e);
    }
  }

  private static RuntimeException error(long line, ReadSession reading, IOException e) {
    return e instanceof JsonProcessingException invalid
        ? reading.error(line, JsonDialect.reason(invalid))
        : reading.error(e);
  }

  @Override
  public void close() {
    reading.close(json);
  }
}
