package dev.verge.logs.can;

import dev.verge.logs.LogOptions;
import dev.verge.logs.messages.Bag;
import dev.verge.logs.messages.BagTopic;
import dev.verge.logs.rows.Extent;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A log of CAN frames, as messages on the topics that DBC files define. It is read in one pass. If
 * no input is asked for, a pass before that finds the messages that occur.
 */
public final class CanBag implements Bag {
  private final FrameReader.Opener opener;
  private final ReadSession reading;
  private final LogOptions options;
  private final CanDatabase database;
  private final boolean listing;
  private final List<BagTopic> topics;
  private final Extent.Counter span = new Extent.Counter();
  private final CanFrame frame = new CanFrame();
  private final Deque<Message> ready = new ArrayDeque<>();
  private final CanRouter.Receiver receiver = this::receive;
  private CanRouter router;
  private FrameOrder order;
  private @Nullable FrameReader frames;
  private @Nullable Extent extent;
  private long settled = Long.MIN_VALUE;

  public CanBag(FrameReader.Opener opener, LogOptions options, ReadSession reading)
      throws IOException {
    this.opener = opener;
    this.options = options;
    this.reading = reading;
    database = new CanDatabase(options);
    listing = reading.slots() == 0 && reading.mode() != ReadSession.Mode.LIVE;
    if (listing) {
      try (FrameReader all = opener.open(reading.aside())) {
        topics = CanTopics.occurring(database, all, reading);
      }
      if (topics.isEmpty() && !reading.remarks().isEmpty()) {
        throw new Fault("no frame in it can be decoded: " + String.join("; ", reading.remarks()));
      }
    } else {
      topics = CanTopics.defined(database, reading.columns().wanted());
    }
    router = new CanRouter(database, List.of(), listing);
    order = new FrameOrder(List.of(), options);
  }

  @Override
  public List<BagTopic> topics() {
    return topics;
  }

  @Override
  public Extent extentSoFar() {
    return span.extent();
  }

  /** Before the last message has been read, this takes a pass of its own. */
  @Override
  public Extent extent() {
    if (extent == null) {
      Extent.Counter whole = new Extent.Counter();
      try (FrameReader all = opener.open(reading.aside())) {
        for (CanFrame each = new CanFrame(); all.next(each); ) {
          extend(whole, each);
        }
      } catch (Fault | IOException e) {
        throw reading.error(e);
      }
      extent = whole.extent();
    }
    return extent;
  }

  @Override
  public void select(List<BagTopic> selected) {
    router = new CanRouter(database, selected, listing);
    order = new FrameOrder(selected, options);
  }

  @Override
  public @Nullable Message next() throws IOException {
    while (ready.isEmpty()) {
      if (!readFrame()) {
        return null;
      }
    }
    return ready.remove();
  }

  /** Reads one event, which may give messages; false at the end. */
  boolean readFrame() throws IOException {
    if (frames == null) {
      frames = opener.open(reading);
    }
    if (!frames.next(frame)) {
      extent = span.extent();
      router.requireBuses();
      return false;
    }
    extend(span, frame);
    try {
      if (frame.hasData) {
        router.route(frame, receiver);
      }
    } catch (Fault fault) {
      throw frames.line() > 0 ? reading.aside().error(frames.line(), fault.reason()) : fault;
    }
    return true;
  }

  /** Whether {@link #next} would give a message without reading. */
  boolean hasMessage() {
    return !ready.isEmpty();
  }

  /** The time of the last event read; 0 before the first. */
  long time() {
    return frame.time;
  }

  private void receive(int topic, long time, ByteBuffer bytes) {
    if (!listing && reading.mode() != ReadSession.Mode.LIVE) {
      order.check(topic, time, settled);
      settled = Math.max(settled, order.settledBy(time));
    }
    ready.add(new Message(topic, time, bytes, settled));
  }

  @Override
  public void close() throws IOException {
    if (frames != null) {
      frames.close();
    }
  }

  /**
   * A log starts with the first data frame, as measurement may have started long before this file
   * did. Any later event extends it, so that a bus that dies is seen to be silent.
   */
  private static void extend(Extent.Counter span, CanFrame frame) {
    if (frame.hasData) {
      span.add(frame.time);
    } else {
      span.reach(frame.time);
    }
  }
}
