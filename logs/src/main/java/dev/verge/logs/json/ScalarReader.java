package dev.verge.logs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.verge.logs.rows.CellConverter;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.NumberParser;
import dev.verge.logs.values.TimeParser;
import java.io.IOException;

/** Reads the plain value at which a parser stands. It is for one thread at a time. */
final class ScalarReader {
  private byte[] text = new byte[2 * Ascii.SLACK];

  long time(JsonParser json, TimeParser times) throws IOException {
    int length = json.currentToken() == JsonToken.VALUE_NULL ? 0 : load(json);
    return times.parse(text, 0, length, NumberParser.POINT);
  }

  /** Sets a slot of a log's rows. A fault names its column. */
  void set(JsonParser json, ReadSession log, int slot, RowBlock rows, int row) throws IOException {
    try {
      set(json, rows.slot(slot), row);
    } catch (Fault fault) {
      throw log.columns().inSlot(slot, fault);
    }
  }

  void set(JsonParser json, CellConverter cells, int row) throws IOException {
    if (cells.has(row)) {
      throw new Fault("the object gives it twice");
    }
    switch (json.currentToken()) {
      case VALUE_NULL -> cells.setUnknown(row);
      case VALUE_TRUE -> cells.set(row, true);
      case VALUE_FALSE -> cells.set(row, false);
      case VALUE_STRING -> cells.setDecoded(row, json.getText());
      default -> {
        int length = load(json);
        cells.parse(row, text, 0, length, NumberParser.POINT);
      }
    }
  }

  /** Copies the token's characters as ASCII, and returns how many there are. */
  private int load(JsonParser json) throws IOException {
    char[] characters = json.getTextCharacters();
    int offset = json.getTextOffset();
    int length = json.getTextLength();
    if (text.length < length + Ascii.SLACK) {
      text = new byte[length + Ascii.SLACK];
    }
    for (int at = 0; at < length; at++) {
      text[at] = (byte) (characters[offset + at] < 128 ? characters[offset + at] : '?');
    }
    return length;
  }
}
