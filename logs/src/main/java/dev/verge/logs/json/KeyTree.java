package dev.verge.logs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a log's objects, as a tree that remembers what each feeds. A nested value is named
 * {@code pose/x} or {@code ranges[3]}. The first object acts as the header; other keys are bound as
 * they appear. Threads may share this.
 */
final class KeyTree {
  private static final int MOST_REMEMBERED = 20_000;
  private static final int LISTED_ELEMENTS = 16;

  private final ReadSession reading;
  private final AtomicInteger remembered = new AtomicInteger();
  private final Key root;

  /** Stands for all that is in the elements of an array past those that may be wanted. */
  private final Key ignored;

  private final boolean[] settled;
  private final ObjectArrays arrays;
  private final int elements;
  private @Nullable Key date;

  /** A place in an object. */
  final class Key {
    private final String name;
    private final Map<Object, Key> children = new ConcurrentHashMap<>();
    private volatile int @Nullable [] slots;
    private final boolean asked;
    private final boolean isSet;
    private boolean isTime;
    private volatile @Nullable MissingFields below;

    private Key(String name) {
      this.name = name;
      asked =
          !name.isEmpty()
              && reading.mode() != ReadSession.Mode.SURVEY
              && reading.columns().wanted().contains(name);
      isSet = arrays.isNamed(name);
    }

    boolean isTime() {
      return isTime;
    }

    /** Whether this holds the dates that go with times of day. */
    boolean isDate() {
      return this == date;
    }

    MissingFields below() {
      MissingFields known = below;
      if (known == null) {
        known = new MissingFields(name.isEmpty() ? List.of() : List.of(name), reading);
        below = known;
      }
      return known;
    }

    /** The slots that a plain value here feeds. */
    int[] slots() {
      int[] known = slots;
      if (known == null) {
        known = bindLate(name);
        slots = known;
      }
      return known;
    }

    /** The place under a key's name or an element's index. */
    private Key child(Object step) {
      if (this == ignored) {
        return this;
      }
      Key child = children.get(step);
      if (child == null) {
        String prefix = name.isEmpty() ? "" : name + "/";
        child = new Key(step instanceof Integer ? name + "[" + step + "]" : prefix + step);
        if (remembered.get() < MOST_REMEMBERED) {
          remembered.incrementAndGet();
          children.putIfAbsent(step, child);
        }
      }
      return child;
    }
  }

  /** Takes a plain value, at which the parser stands. */
  interface Visitor {
    void visit(Key key) throws IOException;

    /** Takes a place that has something wanted below it, and is an array of a length, or null. */
    default void ended(MissingFields below, int length) {}
  }

  /** Binds the keys of the first object, at whose start the parser stands. */
  KeyTree(ReadSession reading, JsonParser first) throws IOException {
    this(reading);
    Map<String, Key> leaves = new LinkedHashMap<>();
    walk(
        first,
        key -> {
          if (key != ignored && leaves.size() < MOST_REMEMBERED) {
            leaves.put(key.name, key);
          }
        });
    List<ColumnHeading> headings = leaves.keySet().stream().map(ColumnHeading::of).toList();
    int time = reading.columns().bindTime(headings);
    if (time != ColumnMatcher.ABSENT) {
      Objects.requireNonNull(leaves.get(headings.get(time).name())).isTime = true;
      int beside = TimeColumn.dateBeside(headings, time);
      date = beside < 0 ? null : leaves.get(headings.get(beside).name());
    }
    reading.columns().bind(headings);
    for (int slot = 0; slot < settled.length; slot++) {
      ColumnMatcher.Feed feed = reading.columns().feed(slot);
      settled[slot] =
          feed != null
              && (feed.isTime()
                  || feed.heading().name().equals(reading.columns().wanted().get(slot)));
    }
  }

  /** For the elements of an array, which have no header. */
  KeyTree(ReadSession elements) {
    reading = elements;
    arrays = new ObjectArrays(reading);
    root = new Key("");
    ignored = new Key("");
    ignored.slots = new int[0];
    this.elements = mostElements(reading.columns().wanted());
    settled = new boolean[reading.slots()];
  }

  /** Whether an object's time is made of a date and a time of day. */
  boolean hasDates() {
    TimeParser times = reading.columns().times();
    return date != null && times != null && times.isTimeOfDay();
  }

  ObjectArrays arrays() {
    return arrays;
  }

  /**
   * Visits each plain value of the object at whose start the parser stands, and each array that is
   * a set of objects. A visitor may read such an array to its end.
   */
  void walk(JsonParser json, Visitor visitor) throws IOException {
    walk(json, root, visitor);
  }

  private void walk(JsonParser json, Key key, Visitor visitor) throws IOException {
    JsonToken token = json.currentToken();
    if (!token.isStructStart()) {
      visitor.visit(key);
      if (token == JsonToken.VALUE_NULL && !key.below().isEmpty()) {
        visitor.ended(key.below(), MissingFields.NULL);
      }
    } else if (key.isSet && token == JsonToken.START_ARRAY) {
      visitor.visit(key);
      json.skipChildren();
    } else if (key.isTime || key.asked) {
      throw new Fault(
          Fault.quote(key.name)
              + (key.isSet
                  ? " is an object, not an array"
                  : " is an array or object, not a single value"));
    } else if (token == JsonToken.START_OBJECT) {
      for (String name; (name = json.nextFieldName()) != null; ) {
        json.nextToken();
        walk(json, key.child(name), visitor);
      }
    } else {
      int index = 0;
      for (; json.nextToken() != JsonToken.END_ARRAY; index++) {
        walk(json, index < elements ? key.child(index) : ignored, visitor);
      }
      if (!key.below().isEmpty()) {
        visitor.ended(key.below(), index);
      }
    }
  }

  private int[] bindLate(String name) {
    ColumnHeading heading = ColumnHeading.of(name);
    if (reading.columns().times() == null
        && reading.options().time() == null
        && TimeColumn.find(List.of(heading)) == 0) {
      throw new Fault("this object has the time " + Fault.quote(name) + ", but the first has none");
    }
    return reading.columns().bindLate(heading, settled);
  }

  static int mostElements(List<String> wanted) {
    int most = LISTED_ELEMENTS;
    for (String name : wanted) {
      for (String step : ColumnHeading.fold(name).split("/", -1)) {
        most = step.matches("[0-9]{1,7}") ? Math.max(most, Integer.parseInt(step) + 1) : most;
      }
    }
    return most;
  }
}
