package dev.verge.logs.messages;

import dev.verge.Type;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.Columns;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Heading;
import dev.verge.logs.values.Times;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is read from one topic: the slots that its arrivals feed, and those that its fields do. */
final class Subscription {
  private final Topic topic;
  private final List<Integer> arrivals = new ArrayList<>();
  private final Map<Integer, Leaf> leaves = new TreeMap<>();
  private @Nullable Decoder decoder;

  /** A name that a bag offers: a topic's, or with a leaf a field's. */
  private record Offer(Topic topic, @Nullable Leaf leaf) {
    Heading heading() {
      String name = leaf == null ? topic.name() : leaf.name();
      return new Heading(name, name, null);
    }
  }

  private Subscription(Topic topic) {
    this.topic = topic;
  }

  /** Binds inputs to topics and fields, and returns a subscription to each topic in use. */
  static List<Subscription> bind(List<Topic> topics, Reading reading) {
    Columns columns = reading.columns();
    columns.bindTime(Heading.of("time"), Times.stamps(TimeStyle.SECONDS));
    List<String> wanted = columns.wanted().stream().map(Heading::fold).toList();
    List<Offer> offers = new ArrayList<>();
    Map<Topic, Fault> unreadable = new LinkedHashMap<>();
    for (Topic topic : topics) {
      offers.add(new Offer(topic, null));
      try {
        if (leadsInto(wanted, topic)) {
          Leaf.of(topic, 1, wanted).forEach(leaf -> offers.add(new Offer(topic, leaf)));
        }
      } catch (Fault fault) {
        unreadable.put(topic, fault);
      }
    }
    int[] chosen = columns.bind(offers.stream().map(Offer::heading).toList());
    Map<Topic, Subscription> subscriptions = new LinkedHashMap<>();
    for (int slot = 0; slot < chosen.length; slot++) {
      if (chosen[slot] != Columns.ABSENT) {
        Offer offer = offers.get(chosen[slot]);
        subscriptions
            .computeIfAbsent(offer.topic, Subscription::new)
            .feed(slot, offer.leaf, reading);
      } else if (columns.feed(slot) == null) {
        explainAbsence(wanted.get(slot), unreadable);
      }
    }
    return List.copyOf(subscriptions.values());
  }

  private static void explainAbsence(String name, Map<Topic, Fault> unreadable) {
    unreadable.forEach(
        (topic, fault) -> {
          if (leadsInto(List.of(name), topic)) {
            throw new Fault("topic " + Fault.quote(topic.name()) + ": " + fault.reason());
          }
        });
  }

  private static boolean leadsInto(List<String> wanted, Topic topic) {
    String prefix = Heading.fold(topic.name()) + "/";
    return wanted.stream().anyMatch(name -> name.startsWith(prefix));
  }

  private void feed(int slot, @Nullable Leaf leaf, Reading reading) {
    if (leaf != null) {
      leaves.put(slot, leaf);
    } else if (reading.type(slot) == Type.EVENT) {
      arrivals.add(slot);
    } else {
      throw new Fault(
          Fault.quote(topic.name())
              + " is a topic: name one of its fields, which 'verge signals' lists,"
              + " or declare the input as an event to mean its arrival");
    }
  }

  Topic topic() {
    return topic;
  }

  void read(ByteBuffer message, Rows rows, int row) {
    for (int index = 0; index < arrivals.size(); index++) {
      rows.slot(arrivals.get(index)).set(row, true);
    }
    if (!leaves.isEmpty()) {
      if (decoder == null) {
        decoder = new Decoder(topic, leaves);
      }
      decoder.decode(message, rows, row);
    }
  }
}
