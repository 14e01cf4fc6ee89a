package dev.verge.logs.json;

import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.ColumnHeading;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The slots whose fields lie under one place in an object. Where that place is null, or an array
 * too short to hold them, they are not known: after {@code "lead": null}, the last {@code lead/gap}
 * must not hold.
 */
final class MissingFields {
  /** In place of an array's length: the place is null. */
  static final int NULL = -1;

  /**
   * One such slot.
   *
   * @param index the element that it lies in, or {@link #NULL} if it lies under a key
   * @param parent the folded name of the place, or of that element, and a slash
   */
  private record FieldBelow(int slot, int index, String parent) {}

  private final ReadSession reading;
  private final FieldBelow[] fields;
  private final boolean[] presumed;

  /** Takes each name by which the place may be known. */
  MissingFields(List<String> names, ReadSession reading) {
    List<String> wanted = reading.columns().folded();
    this.reading = reading;
    List<FieldBelow> found = new ArrayList<>();
    for (String name : names) {
      String prefix = ColumnHeading.fold(name) + "/";
      for (int slot = 0; slot < wanted.size(); slot++) {
        if (wanted.get(slot).startsWith(prefix)) {
          String step = wanted.get(slot).substring(prefix.length()).split("/", -1)[0];
          found.add(
              step.matches("[0-9]{1,7}")
                  ? new FieldBelow(slot, Integer.parseInt(step), prefix + step + "/")
                  : new FieldBelow(slot, NULL, prefix));
        }
      }
    }
    fields = found.toArray(FieldBelow[]::new);
    presumed = new boolean[fields.length];
  }

  boolean isEmpty() {
    return fields.length == 0;
  }

  /** Gives the slots that are missing from an array of some length, or from {@link #NULL}. */
  void forEach(int length, IntConsumer missing) {
    for (int at = 0; at < fields.length; at++) {
      FieldBelow field = fields[at];
      if (field.index >= length) {
        if (!presumed[at]) {
          reading.columns().presume(field.slot, field.parent);
          presumed[at] = true;
        }
        missing.accept(field.slot);
      }
    }
  }

  /** Makes some slots of a row unknown, once its object has been read, and clears the set. */
  static void setUnknown(BitSet slots, RowBlock rows, int row) {
    for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
      // A key such as "lead.gap" may have given the value all the same.
      if (!rows.slot(slot).has(row)) {
        rows.slot(slot).setUnknown(row);
      }
    }
    slots.clear();
  }
}
