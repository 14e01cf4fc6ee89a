package dev.verge.logs.messages;

import dev.verge.Type;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.SetSlots;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is read from one topic: the slots that its arrivals feed, and those that its fields do. */
final class TopicSelection {
  private final BagTopic topic;
  private final List<Integer> arrivals = new ArrayList<>();
  private final Map<Integer, MessageField> leaves = new TreeMap<>();
  // The slots whose field only another version of the topic has.
  private final List<Integer> lacking = new ArrayList<>();
  private final BitSet fed = new BitSet();
  private final List<SetSlots> sets = new ArrayList<>();
  private final List<ArrayReader> arrays = new ArrayList<>();
  private @Nullable MessageDecoder decoder;

  /**
   * A name that a bag offers: a topic's, or a field's with its leaf in each version that has it.
   */
  private record Offer(
      ColumnHeading heading, List<BagTopic> versions, Map<BagTopic, MessageField> leaves) {
    Offer(String name, @Nullable String unit, List<BagTopic> versions) {
      this(new ColumnHeading(name, name, unit), versions, new IdentityHashMap<>(2));
    }
  }

  private TopicSelection(BagTopic topic) {
    this.topic = topic;
  }

  /** Binds inputs to topics and fields, and returns a subscription to each topic in use. */
  static List<TopicSelection> bind(List<BagTopic> topics, ReadSession reading) {
    ColumnMatcher columns = reading.columns();
    columns.bindTime(ColumnHeading.of("time"), TimeParser.stamps(TimeStyle.SECONDS));
    List<String> wanted = columns.folded();
    List<Offer> offers = new ArrayList<>();
    Map<BagTopic, Fault> unreadable = new LinkedHashMap<>();
    for (List<BagTopic> versions : versions(topics)) {
      BagTopic topic = versions.getFirst();
      offers.add(new Offer(topic.name(), null, versions));
      try {
        if (wanted.stream().anyMatch(topic::mayHave)) {
          offers.addAll(fields(versions, wanted));
        }
      } catch (Fault fault) {
        unreadable.put(topic, fault);
      }
    }
    int[] chosen = columns.bind(offers.stream().map(Offer::heading).toList());
    Map<BagTopic, TopicSelection> subscriptions = new LinkedHashMap<>();
    List<BagTopic> readable =
        topics.stream().filter(topic -> !unreadable.containsKey(topic)).toList();
    for (int slot = 0; slot < chosen.length; slot++) {
      SetSlots set = reading.set(slot);
      if (set != null && set.isArray() && chosen[slot] == ColumnMatcher.ABSENT) {
        bindArray(set, readable, reading, subscriptions);
      }
      if (chosen[slot] != ColumnMatcher.ABSENT) {
        Offer offer = offers.get(chosen[slot]);
        for (BagTopic topic : offer.versions) {
          subscriptions.computeIfAbsent(topic, TopicSelection::new).feed(slot, offer, reading);
        }
      } else if (columns.feed(slot) == null) {
        explainAbsence(wanted.get(slot), unreadable);
      }
    }
    return List.copyOf(subscriptions.values());
  }

  /** Binds a set of objects to the array that it names, if the bag has that. */
  private static void bindArray(
      SetSlots set,
      List<BagTopic> topics,
      ReadSession reading,
      Map<BagTopic, TopicSelection> subscriptions) {
    String array = reading.columns().wanted().get(set.slot());
    ColumnMatcher parts = set.elements().columns();
    List<ArrayReader> readers = ArrayReader.find(topics, array, parts.wanted());
    for (ArrayReader reader : readers) {
      TopicSelection subscription =
          subscriptions.computeIfAbsent(reader.topic(), TopicSelection::new);
      subscription.fed.set(set.slot());
      subscription.sets.add(set);
      subscription.arrays.add(reader);
    }
    if (!readers.isEmpty()) {
      reading
          .columns()
          .bindLate(new ColumnHeading(array, array, null), new boolean[reading.slots()]);
      parts.bind(
          parts.wanted().stream()
              .distinct()
              .map(path -> new ColumnHeading(path, path, null))
              .toList());
    }
  }

  /** Groups the topics that are versions of one. */
  private static List<List<BagTopic>> versions(List<BagTopic> topics) {
    List<List<BagTopic>> groups = new ArrayList<>();
    Map<String, List<BagTopic>> byName = new HashMap<>();
    for (BagTopic topic : topics) {
      List<BagTopic> group = byName.get(topic.name());
      if (group == null || !topic.isVersionOf(group.getFirst())) {
        group = new ArrayList<>();
        groups.add(group);
        byName.put(topic.name(), group);
      }
      group.add(topic);
    }
    return groups;
  }

  private static List<Offer> fields(List<BagTopic> versions, List<String> wanted) {
    List<Offer> offers = new ArrayList<>();
    Map<String, Offer> byName = new HashMap<>();
    for (BagTopic topic : versions) {
      for (MessageField leaf : topic.leaves(1, wanted)) {
        Offer offer = byName.get(leaf.name());
        if (offer == null || offer.leaves.containsKey(topic)) {
          offer = new Offer(leaf.name(), leaf.unit(), versions);
          offers.add(offer);
          byName.put(leaf.name(), offer);
        }
        offer.leaves.put(topic, leaf);
      }
    }
    return offers;
  }

  private static void explainAbsence(String name, Map<BagTopic, Fault> unreadable) {
    unreadable.forEach(
        (topic, fault) -> {
          if (topic.mayHave(name)) {
            throw new Fault("topic " + Fault.quote(topic.name()) + ": " + fault.reason());
          }
        });
  }

  private void feed(int slot, Offer offer, ReadSession reading) {
    fed.set(slot);
    MessageField leaf = offer.leaves.get(topic);
    if (leaf != null) {
      leaves.put(slot, leaf);
    } else if (!offer.leaves.isEmpty()) {
      lacking.add(slot);
    } else if (reading.type(slot) == Type.EVENT) {
      arrivals.add(slot);
    } else {
      throw new Fault(
          Fault.quote(topic.name())
              + " is a topic: name one of its fields, which 'verge signals' lists, in backticks,"
              + " or declare the input as an event to mean its arrival");
    }
  }

  /** The slots that its messages feed. */
  BitSet fed() {
    return fed;
  }

  BagTopic topic() {
    return topic;
  }

  void read(ByteBuffer message, RowBlock rows, int row) {
    for (int index = 0; index < arrivals.size(); index++) {
      rows.slot(arrivals.get(index)).set(row, true);
    }
    for (int index = 0; index < lacking.size(); index++) {
      rows.slot(lacking.get(index)).setUnknown(row);
    }
    for (int index = 0; index < sets.size(); index++) {
      RowBlock elements = sets.get(index).newElements();
      if (arrays.get(index).read(message.duplicate().order(message.order()), elements)) {
        sets.get(index).put(elements, rows, row);
      }
    }
    if (!leaves.isEmpty()) {
      if (decoder == null) {
        decoder = topic.decoder(leaves);
      }
      decoder.decode(message, rows, row);
    }
  }
}
