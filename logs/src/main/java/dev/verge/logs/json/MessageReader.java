package dev.verge.logs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.verge.Type;
import dev.verge.logs.BrokerMessage;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a broker's message, which is a JSON object or a bare value, into one row. It keeps nothing
 * for a key, and is for one thread at a time.
 */
public final class MessageReader {
  private final ReadSession reading;
  private final TopicBindings topics;
  private final MessageClock clock;
  private final ScalarReader scalars = new ScalarReader();
  private final ObjectArrays arrays;
  private final int inputs;
  private final int elements;
  private final boolean keyed;
  private @Nullable String firstTopic;

  // The message being read.
  private RowBlock rows;
  private int row;
  private boolean fed;
  private final BitSet missing = new BitSet();

  public MessageReader(ReadSession reading) {
    this(reading, reading.options().key() != null);
  }

  /** Unless {@code mixed}, a field that comes on two topics is refused. */
  public MessageReader(ReadSession reading, boolean mixed) {
    this.reading = reading;
    reading.expectLateNames();
    keyed = reading.options().key() != null;
    topics = new TopicBindings(reading, mixed);
    clock = new MessageClock(reading, topics);
    inputs = reading.signals().size();
    arrays = new ObjectArrays(reading);
    reading.expectMessages();
    elements = KeyTree.mostElements(reading.columns().wanted());
    rows = reading.newRows(0);
  }

  /**
   * Adds a message's row, with its time and key, in the inputs' units.
   *
   * @return false if the message is of no concern, so that no row is added
   * @throws Fault if it is malformed; no row is added then either
   */
  public boolean read(BrokerMessage message, RowBlock into) {
    rows = into;
    row = into.add(into.size() + 1);
    fed = false;
    missing.clear();
    boolean kept = false;
    try {
      kept = fill(message);
      return kept;
    } catch (JsonProcessingException e) {
      throw new Fault(JsonDialect.reason(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (!kept) {
        into.dropLast();
      }
    }
  }

  /** Whether the last row has its message's stamp for a time. */
  public boolean stamped() {
    return clock.stamped();
  }

  /** Whether the rows' times are on a clock of their own, and not counted from 1970. */
  public boolean hasOwnClock() {
    return clock.anyForeign();
  }

  private boolean fill(BrokerMessage message) throws IOException {
    TopicBindings.Place topic = topics.payload(message.topic());
    byte[] payload = inUtf8(message.payload());
    int start = JsonDialect.start(payload);
    boolean object = start < payload.length && payload[start] == '{';
    boolean named = topic.slots().length > 0;
    // A null in place of the whole object says that none of its fields is known.
    boolean nulled =
        !object
            && !topic.below().isEmpty()
            && payload.length - start <= 8
            && new String(payload, start, payload.length - start, UTF_8).strip().equals("null");
    boolean expected = named || nulled || topic.used || !message.incidental();
    boolean retained = message.retained() && message.payload().length > 0;
    if (message.retained() && !retained && topic.filled && isEvent(topic)) {
      throw new Fault(
          "it is empty, and without MQTT 5 the broker does not say whether it is an event or only clears a retained message; give each event a payload");
    }
    topic.filled |= message.payload().length > 0;
    clock.begin();
    if (!expected && (!object || payload.length > BrokerMessage.LONGEST)) {
      return false;
    } else if (payload.length > BrokerMessage.LONGEST) {
      throw new Fault("it is longer than " + (BrokerMessage.LONGEST >> 20) + " MB");
    } else if (object || nulled) {
      json(payload, start, topic);
    } else if (named) {
      bare(payload, start, topic);
    } else if (start < payload.length) {
      throw new Fault("it is not a JSON object, and no input is named after its topic");
    }
    clock.choose(this::set);
    fed |= !missing.isEmpty();
    MissingFields.setUnknown(missing, rows, row);
    arrive(topic, retained, object || start == payload.length);
    if (!fed && (!object || !expected || retained)) {
      return false;
    } else if (!fed && named) {
      throw new Fault("an input is named after its topic, so it must be a value or have a 'value'");
    }
    rows.setTime(row, clock.time(topic, message.stamp()));
    markSource(topic);
    finish(message);
    clock.accept(topic);
    noteTopic(topic);
    topic.used = true;
    return true;
  }

  private byte[] inUtf8(byte[] payload) {
    String encoding = reading.options().encoding();
    return encoding == null
        ? payload
        : new String(payload, Charset.forName(encoding)).getBytes(UTF_8);
  }

  private void bare(byte[] payload, int start, TopicBindings.Place topic) throws IOException {
    String text = new String(payload, start, payload.length - start, UTF_8).strip();
    if (text.startsWith("\"") || text.equals("null") || (text.startsWith("[") && isSet(topic))) {
      json(payload, start, topic);
    } else if (!text.isEmpty()) {
      set(topic, text);
    }
  }

  private void json(byte[] payload, int start, TopicBindings.Place topic) throws IOException {
    try (JsonParser json =
        JsonDialect.FACTORY.createParser(payload, start, payload.length - start)) {
      json.nextToken();
      value(json, topic, topic);
      if (json.nextToken() != null) {
        throw new Fault("a message holds one sample, but more follows the first");
      }
    }
  }

  private void value(JsonParser json, TopicBindings.Place place, TopicBindings.Place topic)
      throws IOException {
    JsonToken token = json.currentToken();
    if (token == JsonToken.START_ARRAY && isSet(place)) {
      arrays.read(json, place.slots(), rows, row);
      fed = true;
    } else if (token.isStructStart() && place.asked) {
      throw new Fault(Fault.quote(place.field) + " is an array or object, not a single value");
    } else if (token == JsonToken.START_OBJECT) {
      for (String name; (name = json.nextFieldName()) != null; ) {
        json.nextToken();
        value(json, place.child(name), topic);
      }
    } else if (token == JsonToken.START_ARRAY) {
      int index = 0;
      for (; json.nextToken() != JsonToken.END_ARRAY; index++) {
        if (index < elements) {
          value(json, place.child(index), topic);
        } else {
          json.skipChildren();
        }
      }
      ended(place, index);
    } else if (place.mayBeTime) {
      clock.offer(place, json.getText());
    } else {
      if (token == JsonToken.VALUE_NULL) {
        ended(place, MissingFields.NULL);
      }
      boolean whole = place.slots().length == 0 && place.field.equals("value");
      for (int slot : whole ? topic.slots() : place.slots()) {
        scalars.set(json, reading, slot, rows, row);
        fed |= slot < inputs;
      }
    }
  }

  private void ended(TopicBindings.Place place, int length) {
    place
        .below()
        .forEach(
            length,
            slot -> {
              if (slot < inputs && topics.mayFeed(place.topic, slot)) {
                missing.set(slot);
              }
            });
  }

  private boolean isEvent(TopicBindings.Place topic) {
    return IntStream.of(topic.slots()).anyMatch(slot -> reading.type(slot) == Type.EVENT);
  }

  private boolean isSet(TopicBindings.Place place) {
    return arrays.mayBeNamed(place.field)
        && IntStream.of(place.slots()).anyMatch(slot -> reading.set(slot) != null);
  }

  private void set(TopicBindings.Place place, String text) {
    for (int slot : place.slots()) {
      try {
        rows.slot(slot).setDecoded(row, text);
      } catch (Fault fault) {
        throw reading.columns().inSlot(slot, fault);
      }
      fed |= slot < inputs;
    }
  }

  /** An event that is named after a topic is a message's arrival. A retained one is long past. */
  private void arrive(TopicBindings.Place topic, boolean retained, boolean valueless) {
    for (int slot : topic.slots()) {
      if (valueless && reading.type(slot) == Type.EVENT && !rows.slot(slot).has(row)) {
        rows.slot(slot).set(row, true);
        fed = true;
      }
    }
    if (retained) {
      fed = false;
      for (int slot = 0; slot < inputs; slot++) {
        if (reading.type(slot) == Type.EVENT) {
          rows.slot(slot).clear(row);
        }
        fed |= rows.slot(slot).has(row);
      }
    }
  }

  /** JSON has no schema, so a topic feeds the inputs that it has had a value for. */
  private void markSource(TopicBindings.Place topic) {
    for (int slot = 0; slot < inputs; slot++) {
      if (!topic.fed.get(slot) && rows.slot(slot).has(row) && !reading.isTime(slot)) {
        topic.fed = (BitSet) topic.fed.clone();
        topic.fed.set(slot);
      }
    }
    rows.setSources(row, topic.fed);
  }

  private void noteTopic(TopicBindings.Place topic) {
    if (firstTopic == null) {
      firstTopic = topic.topic;
    } else if (!topic.used && !firstTopic.equals(topic.topic)) {
      reading.expectSeveralTopics();
    }
  }

  private void finish(BrokerMessage message) {
    for (int slot = 0; slot < inputs; slot++) {
      ColumnMatcher.Feed feed = topics.feed(slot);
      if (feed != null) {
        feed.finish(rows, row, slot);
      }
    }
    String key = message.key();
    if (keyed && key != null) {
      rows.slot(inputs).set(row, key);
    }
    if (keyed && reading.key(rows, row).isEmpty()) {
      throw new Fault("it has no key");
    }
  }
}
