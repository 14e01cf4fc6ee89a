package dev.verge.logs.ulog;

import dev.verge.logs.messages.Bag;
import dev.verge.logs.messages.Horizon;
import dev.verge.logs.messages.Topic;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One ULog file. Each topic is in order of time, but topics are interleaved as they were polled. So
 * one pass lists the topics, one finds how far the selected ones are out of order, and one reads.
 */
public final class Ulog implements Bag {
  private static final int IDS = 1 << 16;

  private final Path file;
  private final Reading reading;
  private final Map<Integer, Series> series = new TreeMap<>();
  private final Horizon horizon = new Horizon();
  // For each id, its topic's position among those selected, or -1.
  private final int[] selected = new int[IDS];
  private final List<Series> topics = new ArrayList<>();
  private @Nullable Records records;

  public Ulog(Path file, Reading reading) throws IOException {
    this.file = file;
    this.reading = reading;
    Formats formats = new Formats();
    Map<String, Series> byName = new HashMap<>();
    BitSet ids = new BitSet();
    try (Records all = new Records(file, reading.aside())) {
      while (all.next()) {
        if (all.kind() == 'F') {
          formats.define(all.text());
        } else if (all.kind() == 'A') {
          int instance = all.number(1);
          int id = all.number(2);
          Series added = new Series(all.text(), instance, formats);
          if (ids.get(id) || added.name().length() > 1_000) {
            throw all.damaged("a topic has a name that is too long, or the id of another");
          }
          ids.set(id);
          series.put(id, byName.computeIfAbsent(added.name(), name -> added));
        } else if (all.kind() == 'D' && !ids.get(all.number(2))) {
          reading.cutShort("the message at byte " + all.position() + " is on no known topic");
        }
      }
    }
  }

  @Override
  public List<Topic> topics() {
    return List.copyOf(new LinkedHashSet<Topic>(series.values()));
  }

  @Override
  public long earliest() {
    return horizon.earliest();
  }

  @Override
  public void select(List<Topic> wanted) throws IOException {
    wanted.forEach(topic -> topics.add((Series) topic));
    Arrays.fill(selected, -1);
    Bag.positions(series, wanted).forEach((id, position) -> selected[id] = position);
    try (Records all = new Records(file, reading.aside())) {
      for (Message message; (message = next(all, Long.MIN_VALUE)) != null; ) {
        horizon.add(all.position(), message.time());
      }
    }
    topics.forEach(Series::rewind);
  }

  @Override
  public @Nullable Message next() throws IOException {
    if (records == null) {
      records = new Records(file, reading);
    }
    return next(records, horizon.from(records.position()));
  }

  private @Nullable Message next(Records from, long settled) throws IOException {
    while (from.next()) {
      int topic = from.kind() == 'D' ? selected[from.number(2)] : -1;
      if (topic >= 0) {
        ByteBuffer bytes = from.rest(0);
        try {
          return new Message(topic, topics.get(topic).time(bytes), bytes, settled);
        } catch (Fault fault) {
          throw from.damaged(
              "topic " + Fault.quote(topics.get(topic).name()) + ": " + fault.reason());
        }
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    if (records != null) {
      records.close();
    }
  }
}
