package dev.verge.logs.mdf;

import dev.verge.logs.LogOptions;
import dev.verge.logs.can.CanDatabase;
import dev.verge.logs.can.CanFrame;
import dev.verge.logs.can.CanRouter;
import dev.verge.logs.can.CanTopics;
import dev.verge.logs.can.FrameOrder;
import dev.verge.logs.messages.Bag;
import dev.verge.logs.messages.BagTopic;
import dev.verge.logs.messages.EarliestTimeAhead;
import dev.verge.logs.rows.Extent;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An MDF 4 file. Its topics are its channel groups and, given DBC files, the messages in its CAN
 * frames. The data groups in use are read side by side, and merged by time. Of the others, a sorted
 * one has only its first and last records read, for the file's extent.
 */
public final class MdfBag implements Bag {
  private final MdfFile file;
  private final LogOptions options;
  private final boolean listing;
  private final List<List<GroupTopic>> groups;
  private final List<BagTopic> topics = new ArrayList<>();
  private final Set<GroupTopic> frameGroups = new HashSet<>();
  private final Set<GroupTopic> filled = new HashSet<>();
  private final Map<BagTopic, Integer> positions = new HashMap<>();
  private final Deque<Strand> unopened = new ArrayDeque<>();
  private final PriorityQueue<Strand> open =
      new PriorityQueue<>(Comparator.comparingLong(strand -> strand.floor));
  private final Deque<Message> ready = new ArrayDeque<>();
  private final CanFrame frame = new CanFrame();
  private final CanRouter.Receiver receiver = this::receive;
  private @Nullable CanDatabase database;
  private @Nullable CanRouter router;
  private FrameOrder order;
  private @Nullable Strand current;
  private Extent extent = Extent.EMPTY;
  private long settled = Long.MIN_VALUE;

  /** The records in use of one data group. */
  private final class Strand {
    final List<GroupTopic> members;
    final EarliestTimeAhead horizon = new EarliestTimeAhead();
    @Nullable TimedRecords records;

    /** A time that none of its records goes below, from the present one on. */
    long floor = Long.MIN_VALUE;

    Strand(List<GroupTopic> members) {
      this.members = members;
    }

    /** Moves to the next record, and waits its turn if there is one. */
    void advance() throws IOException {
      TimedRecords pass = records == null ? new TimedRecords(members) : records;
      if (records == null) {
        members.forEach(topic -> topic.follow(pass.cursor));
        records = pass;
      }
      if (!pass.next()) {
        members.forEach(topic -> topic.follow(null));
        return;
      }
      if (!listing) {
        boolean sorted = pass.topic().source.isSorted();
        floor =
            Math.max(
                floor, sorted ? order.settledBy(pass.time()) : horizon.from(pass.cursor.offset()));
      }
      open.add(this);
    }
  }

  /** If no input is asked for, the topics are only those that have messages. */
  public MdfBag(Path path, LogOptions options, ReadSession reading) throws IOException {
    this.options = options;
    listing = reading.slots() == 0;
    order = new FrameOrder(List.of(), options);
    file = new MdfFile(path, reading);
    try {
      groups = GroupTopics.read(file);
      groups.forEach(topics::addAll);
      groups.stream()
          .flatMap(List::stream)
          .filter(each -> FrameChannels.holdsFrames(each.layout))
          .forEach(frameGroups::add);
      if (!frameGroups.isEmpty() && !options.databases().isEmpty()) {
        database = new CanDatabase(options);
      }
      if (listing) {
        keepListed(reading);
      } else if (database != null) {
        topics.addAll(CanTopics.defined(database, withoutGroupPaths(reading.columns().wanted())));
      }
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /**
   * When the measurement started, in nanoseconds since 1970, in local time if the file gives it.
   */
  public static OptionalLong start(Path path, ReadSession reading) throws IOException {
    try (MdfFile file = new MdfFile(path, reading)) {
      MdfFile.MdfBlock header = file.header();
      boolean hasOffsets = (header.field(12, 1) & 0x2) != 0;
      // The zone's offset and that of summer time are in minutes.
      long minutes = hasOffsets ? (short) header.field(8, 2) + (short) header.field(10, 2) : 0;
      long start = header.field(0, 8) + minutes * 60 * TimeParser.SECOND;
      return header.field(0, 8) > 0 && start > 0 ? OptionalLong.of(start) : OptionalLong.empty();
    }
  }

  /** In {@code Engine/Speed}, the first part is no bus unless it is a number. */
  private static List<String> withoutGroupPaths(List<String> wanted) {
    return wanted.stream()
        .filter(name -> name.contains("@") || name.matches("/?[0-9]+/.*"))
        .toList();
  }

  private void keepListed(ReadSession reading) throws IOException {
    for (List<GroupTopic> all : groups) {
      all.stream()
          .map(GroupTopic::flaw)
          .forEach(
              flaw -> {
                if (flaw != null) {
                  reading.remark(flaw);
                }
              });
      measure(all, null);
    }
    topics.removeIf(
        topic -> !filled.contains(topic) || (database != null && frameGroups.contains(topic)));
    if (database != null) {
      topics.addAll(
          CanTopics.occurring(database, new MdfFrames(readable(frameGroups::contains)), reading));
    } else if (frameGroups.stream().anyMatch(filled::contains)) {
      reading.remark("it holds CAN frames; give --dbc FILE to list the signals in them");
    }
    if (topics.isEmpty() && !reading.remarks().isEmpty()) {
      throw new Fault(
          "nothing in it can be decoded: "
              + String.join("; ", reading.remarks().stream().limit(5).toList()));
    }
  }

  /** For each data group that has some, the chosen topics that can be read. */
  private List<List<GroupTopic>> readable(Predicate<GroupTopic> chosen) {
    return groups.stream()
        .map(
            all ->
                all.stream().filter(topic -> topic.flaw() == null && chosen.test(topic)).toList())
        .filter(some -> !some.isEmpty())
        .toList();
  }

  /** Adds a data group to the extent, and finds how far its strand is out of order. */
  private void measure(List<GroupTopic> all, @Nullable Strand strand) throws IOException {
    List<GroupTopic> timed = all.stream().filter(topic -> topic.flaw() == null).toList();
    if (timed.isEmpty()) {
      return;
    }
    DataGroup source = timed.getFirst().source;
    boolean[] used = new boolean[source.groups.size()];
    (strand == null ? List.<GroupTopic>of() : strand.members)
        .forEach(topic -> used[topic.layout.position] = true);
    Extent.Counter ends = new Extent.Counter();
    TimedRecords records = new TimedRecords(timed);
    while (records.next()) {
      ends.add(records.time());
      if (source.isSorted()) {
        records.cursor.skipToLast();
      } else if (strand != null && used[records.topic().layout.position]) {
        strand.horizon.add(records.cursor.offset(), records.time());
      }
    }
    long count = timed.stream().mapToLong(topic -> records.cursor.count(topic.layout)).sum();
    extent = extent.plus(new Extent(ends.extent().first(), ends.extent().last(), count));
    timed.stream().filter(topic -> records.cursor.count(topic.layout) > 0).forEach(filled::add);
  }

  @Override
  public List<BagTopic> topics() {
    return topics;
  }

  @Override
  public Extent extent() {
    return extent;
  }

  @Override
  public void select(List<BagTopic> selected) throws IOException {
    selected.forEach(topic -> positions.put(topic, positions.size()));
    order = new FrameOrder(selected, options);
    CanRouter frames = database == null ? null : new CanRouter(database, selected, listing);
    router = frames == null || frames.isIdle() ? null : frames;
    if (selected.isEmpty() && database == null && holdsOnlyFrames()) {
      throw new Fault(CanDatabase.NEEDED);
    }
    for (List<GroupTopic> all : groups) {
      List<GroupTopic> used = new ArrayList<>();
      for (GroupTopic topic : all) {
        if (positions.containsKey(topic) || (router != null && frameGroups.contains(topic))) {
          String flaw = topic.flaw();
          if (flaw == null) {
            used.add(topic);
          } else if (!listing) {
            throw new Fault(flaw + ", so it cannot be read");
          }
        }
      }
      Strand strand = used.isEmpty() ? null : new Strand(used);
      if (!listing) {
        measure(all, strand);
      }
      if (strand != null) {
        unopened.add(strand);
      }
    }
  }

  private boolean holdsOnlyFrames() {
    return !frameGroups.isEmpty() && readable(topic -> !topic.layout.holdsBusEvents).isEmpty();
  }

  @Override
  public @Nullable Message next() throws IOException {
    while (ready.isEmpty()) {
      if (current != null) {
        current.advance();
      }
      // A listing needs no order, and so keeps only one data group's blocks in memory.
      while (!unopened.isEmpty() && (!listing || open.isEmpty())) {
        unopened.remove().advance();
      }
      current = open.poll();
      if (current == null || current.records == null) {
        if (router != null) {
          router.requireBuses();
        }
        return null;
      }
      settled = current.floor;
      deliver(current.records);
    }
    return ready.remove();
  }

  private void deliver(TimedRecords records) throws IOException {
    Integer position = positions.get(records.topic());
    if (position != null) {
      RecordCursor cursor = records.cursor;
      receive(position, records.time(), cursor.bytes().slice(cursor.start(), cursor.length()));
    }
    if (router != null && records.readFrame(frame)) {
      router.route(frame, receiver);
    }
  }

  private void receive(int topic, long time, ByteBuffer bytes) {
    if (!listing) {
      order.check(topic, time, settled);
    }
    ready.add(new Message(topic, time, bytes, settled));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
