package dev.verge.logs.json;

import dev.verge.logs.BrokerMessage;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the topics of a stream, and the fields of their messages, feed. A value goes by its field's
 * name, after any number of its topic's last levels; the longest name that an input asks for wins.
 */
final class TopicBindings {
  private static final int MOST_REMEMBERED = 20_000;

  private final ReadSession reading;
  private final boolean fieldsAreShared;
  private final Map<String, Place> topics = new HashMap<>();
  private final ColumnMatcher.@Nullable Feed[] feeds;
  private final boolean[] takesTime;
  private final @Nullable String[] origins;
  private int remembered;

  /** A topic's payload as a whole, or a field in it. */
  final class Place {
    final String topic;
    final String field;
    final ColumnHeading heading;
    final boolean mayBeTime;
    final boolean asked;
    private final Map<Object, Place> children = new HashMap<>();
    private int @Nullable [] slots;
    private @Nullable MissingFields below;

    /**
     * For a topic, the inputs that its messages have had a value for. It is replaced to add one.
     */
    BitSet fed = new BitSet(0);

    /** For a field, how to read it as the time, once that has worked. */
    @Nullable TimeParser times;

    /** For a topic, whether a message on it has had a payload, and so may be retained. */
    boolean filled;

    /** For a topic, whether a message on it has been a sample, and whether one has had a time. */
    boolean used;

    boolean timed;

    private Place(String topic, String field) {
      this.topic = topic;
      this.field = field;
      heading = ColumnHeading.of(field);
      asked = reading.columns().wanted().contains(field);
      String time = reading.options().time();
      mayBeTime =
          time == null
              ? TimeColumn.find(List.of(heading)) == 0
              : heading.resembles(ColumnHeading.fold(time));
      remembered++;
    }

    /** The place under a key's name or an element's index. */
    Place child(Object step) {
      Place child = children.get(step);
      if (child == null) {
        String prefix = field.isEmpty() ? "" : field + "/";
        child =
            new Place(topic, step instanceof Integer ? field + "[" + step + "]" : prefix + step);
        children.put(step, child);
      }
      return child;
    }

    MissingFields below() {
      if (below == null) {
        below = new MissingFields(names(this), reading);
      }
      return below;
    }

    /** The slots that a plain value here feeds. */
    int[] slots() {
      if (slots == null) {
        slots = bind(this);
      }
      return slots;
    }
  }

  /** Unless fields are shared, one topic alone may feed an input: two would be two vehicles. */
  TopicBindings(ReadSession reading, boolean fieldsAreShared) {
    this.reading = reading;
    this.fieldsAreShared = fieldsAreShared;
    feeds = new ColumnMatcher.Feed[reading.slots()];
    takesTime = new boolean[feeds.length];
    origins = new String[feeds.length];
  }

  Place payload(String topic) {
    if (remembered > MOST_REMEMBERED) {
      topics.clear();
      remembered = 0;
    }
    Place place = topics.get(topic);
    if (place == null) {
      place = new Place(topic, "");
      topics.put(topic, place);
    }
    return place;
  }

  ColumnMatcher.@Nullable Feed feed(int slot) {
    return feeds[slot];
  }

  /** Whether a slot has been fed by no other topic than this one. */
  boolean mayFeed(String topic, int slot) {
    return origins[slot] == null || topic.equals(origins[slot]);
  }

  /** Lets the inputs that are named after the time read it. */
  void bindTime(ColumnHeading heading) {
    reading.columns().bind(List.of(heading));
    for (int slot = 0; slot < feeds.length; slot++) {
      ColumnMatcher.Feed feed = reading.columns().feed(slot);
      feeds[slot] = feed;
      takesTime[slot] = feed != null && feed.isTime();
    }
  }

  private int[] bind(Place place) {
    for (String name : names(place)) {
      int[] slots = reading.columns().bindLate(ColumnHeading.of(name), takesTime);
      for (int slot : slots) {
        feeds[slot] = reading.columns().feed(slot);
        if (!fieldsAreShared || place.field.isEmpty()) {
          claim(slot, place.topic);
        }
      }
      if (slots.length > 0) {
        return slots;
      }
    }
    return new int[0];
  }

  private void claim(int slot, String topic) {
    String origin = origins[slot];
    if (origin != null && !origin.equals(topic)) {
      throw new Fault(
          Fault.quote(reading.columns().wanted().get(slot))
              + " also comes on the topic "
              + Fault.quote(origin)
              + "; give the input more of its topic with 'from', or mark the key with {key}");
    }
    origins[slot] = topic;
  }

  /** The longest first. The key's level counts only in the topic as a whole. */
  private static List<String> names(Place place) {
    String end = place.field.isEmpty() ? "" : "/" + place.field;
    List<String> levels = new ArrayList<>(List.of(place.topic.split("[/.]", -1)));
    levels.remove(BrokerMessage.KEY);
    List<String> names = new ArrayList<>(List.of(place.topic + end));
    for (int first = 0; first < levels.size(); first++) {
      names.add(String.join("/", levels.subList(first, levels.size())) + end);
    }
    if (!place.field.isEmpty()) {
      names.add(place.field);
    }
    return names;
  }
}
