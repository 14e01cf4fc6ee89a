package dev.verge.logs.parquet;

import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Times;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one column into rows: as their times, into the slots that it feeds, or both. */
final class Column {
  /** Values this long count as expansion, as a dictionary can repeat them for nothing. */
  private static final int LONG_VALUE = 1 << 10;

  private static final int TIME = -1;

  private final Field field;
  private final Storage storage;
  private final Pages pages;
  private final Reading reading;
  private final Encodings encodings;
  private final Values values;
  private final int[] targets;

  // The page that is being read. One of the two decoders is in use.
  private int left;
  private Runs levels = new Runs(Input.NOTHING, 0);
  private Encodings.Numbers numbers = levels;
  private Encodings.Strings strings = () -> new byte[0];

  Column(Field field, Storage storage, Pages pages, Reading reading, boolean isTime, int[] slots) {
    this.field = field;
    this.storage = storage;
    this.pages = pages;
    this.reading = reading;
    encodings = new Encodings(field);
    values = new Values(field);
    targets = isTime ? IntStream.concat(IntStream.of(TIME), IntStream.of(slots)).toArray() : slots;
  }

  /** Fills the rows, with two scratch arrays that are at least as long. */
  void read(Rows rows, long[] bits, long[] depths) {
    for (int from = 0, to; from < rows.size(); left -= to - from, from = to) {
      if (left == 0) {
        nextPage();
      }
      to = from + Math.min(left, rows.size() - from);
      int count = countValues(depths, from, to);
      if (!field.holdsBytes()) {
        numbers.read(bits, from, from + count);
      }
      if (count == to - from && !field.holdsBytes()) {
        for (int target : targets) {
          putAll(rows, target, bits, from, to);
        }
      } else {
        putEach(rows, bits, count == to - from ? null : depths, from, to);
      }
    }
  }

  private void nextPage() {
    Page.Content page = pages.next();
    for (; page.isDictionary(); page = pages.next()) {
      encodings.setDictionary(page.values(), page.count());
    }
    left = page.count();
    levels = new Runs(page.levels(), Integer.SIZE - Integer.numberOfLeadingZeros(field.depth()));
    // A page of nulls may lack even the preamble of its encoding.
    int encoding = page.values().remaining() == 0 ? Encodings.PLAIN : page.encoding();
    if (field.holdsBytes()) {
      strings = encodings.strings(encoding, page.values());
    } else {
      numbers = encodings.numbers(encoding, page.values());
    }
  }

  /** How many of the rows have a value. Unless all do, each one's level is left in the array. */
  private int countValues(long[] depths, int from, int to) {
    int depth = field.depth();
    if (depth == 0 || levels.skip(to - from, depth)) {
      return to - from;
    }
    levels.read(depths, from, to);
    int count = 0;
    for (int row = from; row < to; row++) {
      count += depths[row] == depth ? 1 : 0;
      if (depths[row] > depth) {
        throw Input.damaged("a value is nested deeper than its column");
      }
    }
    return count;
  }

  private void putAll(Rows rows, int target, long[] bits, int from, int to) {
    put(rows, from, target, bits[from], null);
    int row =
        target == TIME
            ? values.copyTimes(bits, from + 1, to, rows, times())
            : values.copyPlain(bits, from + 1, to, rows.slot(target));
    for (; row < to; row++) {
      put(rows, row, target, bits[row], null);
    }
  }

  private void putEach(Rows rows, long[] bits, long @Nullable [] depths, int from, int to) {
    for (int row = from, next = from; row < to; row++) {
      if (depths == null || depths[row] == field.depth()) {
        byte[] bytes = field.holdsBytes() ? strings.next() : null;
        if (bytes != null && bytes.length > LONG_VALUE) {
          storage.expand(bytes.length);
        }
        for (int target : targets) {
          put(rows, row, target, bits[next], bytes);
        }
        next++;
      } else if (targets[0] == TIME) {
        throw reading.error(rows.line(row), "the time is missing");
      }
    }
  }

  /** Puts a value, which is its bytes if it has any, and else its bits. */
  private void put(Rows rows, int row, int target, long bits, byte @Nullable [] bytes) {
    try {
      if (target == TIME) {
        rows.setTime(row, bytes == null ? values.time(bits, times()) : values.time(bytes, times()));
      } else if (bytes == null) {
        values.copy(bits, rows.slot(target), row);
      } else {
        values.copy(bytes, rows.slot(target), row);
      }
    } catch (Fault fault) {
      Fault named = target == TIME ? fault : reading.columns().inSlot(target, fault);
      throw reading.error(rows.line(row), named.reason());
    }
  }

  private Times times() {
    return Objects.requireNonNull(reading.columns().times());
  }
}
