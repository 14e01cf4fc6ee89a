package dev.verge.logs.ulog;

import dev.verge.lang.text.Spelling;
import dev.verge.logs.messages.Bag;
import dev.verge.logs.messages.BagTopic;
import dev.verge.logs.messages.EarliestTimeAhead;
import dev.verge.logs.rows.Extent;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One ULog file. Each topic is in order of time, but topics are interleaved as they were polled. So
 * one pass lists the topics and finds the file's span, one finds how far the selected topics are
 * out of order, and one reads.
 */
public final class UlogBag implements Bag {
  private static final int IDS = 1 << 16;
  private static final int LONGEST_NAME = 1_000;

  /** Loggers drop some tens of milliseconds whenever the card is slow. */
  private static final int LONGEST_ORDINARY_DROPOUT_MILLIS = 1_000;

  private final Path file;
  private final ReadSession reading;
  private final UlogFormats formats = new UlogFormats();
  private final Map<String, UlogTopic> byName = new LinkedHashMap<>();
  private final @Nullable Added[] added = new Added[IDS];
  private final BitSet leftOver = new BitSet();
  private final OwnSpan.Range span;
  // For each topic's index, its position among those selected, or -1.
  private final int[] selected = new int[IDS];
  private final EarliestTimeAhead horizon = new EarliestTimeAhead();
  private final Extent.Counter counter = new Extent.Counter();
  private @Nullable Pass pass;

  /** The topic of an id, and where the file gave it that id. */
  private record Added(UlogTopic topic, long position) {}

  public UlogBag(Path file, ReadSession reading) throws IOException {
    this.file = file;
    this.reading = reading;
    Arrays.fill(selected, -1);
    try (UlogRecords all = new UlogRecords(file, reading.aside())) {
      span = survey(all);
    }
  }

  private OwnSpan.Range survey(UlogRecords all) throws IOException {
    OwnSpan own = new OwnSpan(Math.clamp(all.startedAt(), 0, Long.MAX_VALUE / 2_000) * 1_000);
    long[] lastStamps = new long[IDS];
    Arrays.fill(lastStamps, -1);
    // The first stamps of topics, which wait to be held against the next fresh stamp.
    Map<UlogTopic, Long> unconfirmed = new HashMap<>();
    while (all.next()) {
      UlogTopic topic = topicOf(all);
      if (topic != null) {
        long stamp = topic.stamp(all);
        long previous = lastStamps[topic.index()];
        lastStamps[topic.index()] = stamp;
        if (stamp == 0 || stamp == previous) {
          continue;
        }
        own.add(all.position(), stamp, previous >= 0);
        if (previous < 0) {
          unconfirmed.put(topic, stamp);
        } else if (!unconfirmed.isEmpty()) {
          unconfirmed.values().removeIf(first -> first - stamp <= OwnSpan.NEAR);
          unconfirmed.keySet().forEach(left -> leftOver.set(left.index()));
          unconfirmed.clear();
        }
      } else if (all.kind() == 'F') {
        formats.define(all.text(0));
      } else if (all.kind() == 'A') {
        add(all);
      }
    }
    return own.range();
  }

  private void add(UlogRecords records) {
    ByteBuffer body = records.body(0);
    if (body.limit() <= 3 || body.limit() > LONGEST_NAME || added[body.getChar(1)] != null) {
      reading.lostData("the record at byte " + records.position() + " adds a topic wrongly");
      return;
    }
    UlogTopic topic =
        new UlogTopic(byName.size(), records.text(3), Byte.toUnsignedInt(body.get(0)), formats);
    added[body.getChar(1)] =
        new Added(byName.computeIfAbsent(topic.name(), name -> topic), records.position());
  }

  /** The topic of a record that is a message with a stamp; null for any other record. */
  private @Nullable UlogTopic topicOf(UlogRecords records) {
    if (records.kind() != 'D') {
      return null;
    }
    int length = records.length() - UlogTopic.ID_SIZE;
    Added id = length < 0 ? null : added[(int) records.number(0, UlogTopic.ID_SIZE)];
    if (id == null || id.position > records.position()) {
      records.reject("it is on no known topic");
      return null;
    }
    if (!id.topic.fits(length)) {
      records.reject("its length does not fit the definition of " + Fault.quote(id.topic.name()));
      return null;
    }
    Fault unreadable = id.topic.unreadable();
    if (unreadable != null && selected[id.topic.index()] >= 0 && reading.slots() > 0) {
      throw new Fault("topic " + Fault.quote(id.topic.name()) + ": " + unreadable.reason());
    }
    return unreadable == null ? id.topic : null;
  }

  @Override
  public List<BagTopic> topics() {
    return List.copyOf(byName.values());
  }

  @Override
  public long earliest() {
    return horizon.earliest();
  }

  @Override
  public Extent extent() {
    return counter.extent();
  }

  @Override
  public void select(List<BagTopic> wanted) throws IOException {
    for (int position = 0; position < wanted.size(); position++) {
      selected[((UlogTopic) wanted.get(position)).index()] = position;
    }
    try (Pass all = new Pass(reading.aside())) {
      while (all.next()) {
        counter.add(all.time);
        if (all.topic >= 0) {
          horizon.add(all.records.position(), all.time);
        }
      }
    }
  }

  @Override
  public @Nullable Message next() throws IOException {
    if (pass == null) {
      pass = new Pass(reading);
    }
    while (pass.next()) {
      if (pass.topic >= 0) {
        long settled = horizon.from(pass.records.position());
        return new Message(pass.topic, pass.time, pass.records.body(UlogTopic.ID_SIZE), settled);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    if (pass != null) {
      pass.close();
    }
  }

  /** One pass over all messages. Those that are not selected have the topic -1. */
  private final class Pass implements AutoCloseable {
    final UlogRecords records;
    private final ReadSession progress;
    private final LoggerClock clock;
    int topic;
    long time;

    Pass(ReadSession progress) throws IOException {
      this.progress = progress;
      records = new UlogRecords(file, progress);
      clock = new LoggerClock(span, byName.size(), leftOver, progress);
      byName.values().forEach(UlogTopic::rewind);
    }

    boolean next() throws IOException {
      while (records.next()) {
        UlogTopic series = topicOf(records);
        if (series != null) {
          topic = selected[series.index()];
          time = clock.time(series, series.stamp(records), topic >= 0);
          return true;
        }
        if (records.kind() == 'O' && records.length() >= 2) {
          noteDropout(records.number(0, 2));
        }
      }
      return false;
    }

    private void noteDropout(long millis) {
      if (millis > LONGEST_ORDINARY_DROPOUT_MILLIS) {
        progress.lostData(
            "the logger dropped "
                + Spelling.seconds(millis * 1_000_000L)
                + " s of messages after "
                + Spelling.seconds(clock.now())
                + " s");
      }
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
