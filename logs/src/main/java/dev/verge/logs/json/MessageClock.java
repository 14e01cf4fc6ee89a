package dev.verge.logs.json;

import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.TimeColumn;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Gives each message its time: its own if it has one, else its stamp. One stream may mix the two
 * only if its own times are on the same clock as the stamps.
 */
final class MessageClock {
  /** A monitor would stop at a time much later than this. */
  private static final long LATEST = Long.MAX_VALUE / 2;

  private final ReadSession reading;
  private final TopicBindings topics;
  private final List<TopicBindings.Place> places = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();
  private int chosen;
  private boolean foreign;
  private boolean anyStamped;
  private boolean anyForeign;
  private boolean anyNear;

  MessageClock(ReadSession reading, TopicBindings topics) {
    this.reading = reading;
    this.topics = topics;
    reading.columns().bindTime(ColumnHeading.of("time"), TimeParser.stamps(TimeStyle.DATE));
    topics.bindTime(ColumnHeading.of("time"));
  }

  void begin() {
    places.clear();
    texts.clear();
  }

  /** Notes a field of the present message that may be its time. */
  void offer(TopicBindings.Place place, String text) {
    places.add(place);
    texts.add(text);
  }

  /** Picks the likeliest of the fields on offer; the others are plain values. */
  void choose(BiConsumer<TopicBindings.Place, String> plain) {
    chosen =
        places.size() < 2
            ? places.size() - 1
            : Math.max(0, TimeColumn.find(places.stream().map(it -> it.heading).toList()));
    for (int index = 0; index < places.size(); index++) {
      if (index != chosen) {
        plain.accept(places.get(index), texts.get(index));
      }
    }
  }

  long time(TopicBindings.Place topic, long stamp) {
    if (chosen < 0) {
      if (topic.timed || anyForeign || stamp < 0 || stamp > LATEST) {
        throw new Fault("it has no time, but others have; --time none ignores theirs");
      }
      foreign = false;
      return stamp;
    }
    long time = parse(places.get(chosen), texts.get(chosen));
    foreign = Math.abs((double) time - (double) stamp) > (double) TimeParser.DAY;
    if (foreign && anyStamped) {
      throw new Fault(
          "its time is far from the present, and other messages have none; --time none ignores it");
    }
    // One such time would make every later message of its run late.
    if (foreign && anyNear && time > stamp) {
      throw new Fault("its time is more than a day ahead, unlike the others");
    }
    return time;
  }

  /** Lets a message that has turned out well count as a precedent. */
  void accept(TopicBindings.Place topic) {
    topic.timed |= chosen >= 0;
    anyStamped |= chosen < 0;
    anyForeign |= foreign;
    anyNear |= !foreign;
  }

  boolean stamped() {
    return chosen < 0;
  }

  boolean anyForeign() {
    return anyForeign;
  }

  private long parse(TopicBindings.Place place, String text) {
    TimeParser times = place.times;
    if (times == null) {
      reading.columns().bindTime(List.of(place.heading));
      topics.bindTime(place.heading);
      times = Objects.requireNonNull(reading.columns().times());
    }
    long time = times.parse(text);
    if (times.style() == TimeStyle.CLOCK || time < 0 || time > LATEST) {
      throw new Fault(
          "the time " + Fault.quote(text) + " must be a date or a number, from 0 to 146 years");
    }
    place.times = times;
    return time;
  }
}
