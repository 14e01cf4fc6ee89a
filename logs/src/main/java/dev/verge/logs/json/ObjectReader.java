package dev.verge.logs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.io.IOException;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one JSON object into one row. It is for one thread at a time. */
final class ObjectReader implements KeyTree.Visitor {
  private final KeyTree keys;
  private final ReadSession reading;
  private final @Nullable TimeParser times;
  private final ScalarReader scalars = new ScalarReader();
  private final BitSet missing = new BitSet();

  // The object being read.
  private @Nullable JsonParser json;
  private @Nullable RowBlock rows;
  private int row;
  private boolean timed;
  private String date = "";

  ObjectReader(KeyTree keys, ReadSession reading) {
    this.keys = keys;
    this.reading = reading;
    times = reading.columns().times();
  }

  KeyTree keys() {
    return keys;
  }

  /** Checks that the parser stands at the start of an object. */
  static void requireObject(JsonParser json) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new Fault(
          "a sample must be a JSON object, as {\"time\": 0, \"speed\": 9.5}, but this is "
              + (json.currentToken() == JsonToken.START_ARRAY
                  ? "an array; a file that holds one array of samples must end in .json"
                  : Fault.quote(json.getText())));
    }
  }

  /** Reads the object at whose start the parser stands. */
  void read(JsonParser json, RowBlock rows, int row) throws IOException {
    requireObject(json);
    timed = false;
    date = "";
    this.json = json;
    this.rows = rows;
    this.row = row;
    keys.walk(json, this);
    MissingFields.setUnknown(missing, rows, row);
    if (times != null && !timed) {
      throw new Fault(
          "the object has no "
              + Fault.quote(reading.columns().time().map(ColumnHeading::name).orElse("")));
    }
    if (times != null && keys.hasDates()) {
      rows.setTime(row, times.onDate(rows.time(row), date));
    }
  }

  @Override
  public void visit(KeyTree.Key key) throws IOException {
    value(Objects.requireNonNull(json), key, Objects.requireNonNull(rows), row);
  }

  @Override
  public void ended(MissingFields below, int length) {
    below.forEach(length, missing::set);
  }

  private void value(JsonParser json, KeyTree.Key key, RowBlock rows, int row) throws IOException {
    if (json.currentToken() == JsonToken.START_ARRAY) {
      keys.arrays().read(json, key.slots(), rows, row);
      return;
    }
    if (key.isTime() && times != null) {
      rows.setTime(row, scalars.time(json, times));
      timed = true;
    } else if (key.isDate()) {
      date = json.getText();
    }
    for (int slot : key.slots()) {
      scalars.set(json, reading, slot, rows, row);
    }
  }
}
