package dev.verge.logs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.SetSlots;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the arrays that are sets of objects, each as one frame. Threads may share this. */
final class ObjectArrays {
  private final ReadSession reading;

  /** By slot, the keys of a set's elements. */
  private final Map<Integer, KeyTree> elementKeys = new HashMap<>();

  private final List<String> names = new ArrayList<>();

  ObjectArrays(ReadSession reading) {
    this.reading = reading;
    for (SetSlots set : reading.sets()) {
      if (set.isArray()) {
        elementKeys.put(set.slot(), new KeyTree(set.elements()));
        names.add(reading.columns().folded().get(set.slot()));
      }
    }
  }

  /** Whether a set comes from the array with that name. */
  boolean isNamed(String name) {
    return !names.isEmpty() && names.contains(ColumnHeading.fold(name));
  }

  /** Whether some set's name ends in that of a field, as it does after a message's topic. */
  boolean mayBeNamed(String field) {
    String end = "/" + ColumnHeading.fold(field);
    return isNamed(field) || names.stream().anyMatch(name -> field.isEmpty() || name.endsWith(end));
  }

  /** Reads the array at whose start the parser stands, for the sets in these slots. */
  void read(JsonParser json, int[] slots, RowBlock rows, int row) throws IOException {
    for (int index = 0; index < slots.length; index++) {
      SetSlots set = reading.set(slots[index]);
      if (set == null || !set.isArray()) {
        throw reading
            .columns()
            .inSlot(slots[index], new Fault("it is an array, not a single value"));
      } else if (index > 0) {
        throw new Fault(
            "the sets '%s' and '%s' come from one array of JSON; declare one with the fields of both"
                .formatted(reading.signals().get(slots[0]).name(), set.signal().name()));
      }
      RowBlock elements = set.newElements();
      read(json, set, elements);
      set.put(elements, rows, row);
    }
  }

  private void read(JsonParser json, SetSlots set, RowBlock elements) throws IOException {
    KeyTree keys = Objects.requireNonNull(elementKeys.get(set.slot()));
    ScalarReader scalars = new ScalarReader();
    BitSet missing = new BitSet();
    KeyTree.Visitor visitor =
        new KeyTree.Visitor() {
          @Override
          public void visit(KeyTree.Key key) throws IOException {
            for (int slot : key.slots()) {
              scalars.set(json, set.elements(), slot, elements, elements.size() - 1);
            }
          }

          @Override
          public void ended(MissingFields below, int length) {
            below.forEach(length, missing::set);
          }
        };
    while (json.nextToken() != JsonToken.END_ARRAY) {
      set.limit(elements.size() + 1);
      int element = elements.add(elements.size() + 1);
      if (json.currentToken() == JsonToken.VALUE_NULL) {
        for (int slot = 0; slot < set.elements().slots(); slot++) {
          elements.slot(slot).setUnknown(element);
        }
      } else {
        keys.walk(json, visitor);
        MissingFields.setUnknown(missing, elements, element);
      }
    }
  }
}
