package dev.verge.logs.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logs.BrokerMessage;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.mcap.ChannelTopics;
import dev.verge.logs.messages.Bag;
import dev.verge.logs.messages.BagTopic;
import dev.verge.logs.messages.MessageRows;
import dev.verge.logs.order.RowFinisher;
import dev.verge.logs.ros.MsgLibrary;
import dev.verge.logs.rows.Extent;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The messages of a Foxglove bridge, read as those of a bag whose topics may come at any time. */
public final class BridgeLog implements MessageStream {
  /**
   * The bridge's threads each stamp a message and then queue it, so a stamp may be a little earlier
   * than the one before. A simulated clock also gives many messages the same.
   */
  private static final long OVERTAKING = 100_000_000;

  private final ReadSession reading;
  private final MsgLibrary library;
  private final Map<String, AdvertisedTopic> offers = new HashMap<>();
  private final OneMessageBag bag = new OneMessageBag();
  private @Nullable RowSource source;
  private RowBlock rows;
  private long latest = Long.MIN_VALUE;
  private boolean ownClock;

  /** A bag that holds the message which has just come. */
  private static final class OneMessageBag implements Bag {
    final Map<String, BagTopic> topics = new LinkedHashMap<>();
    final Map<String, Integer> selected = new HashMap<>();
    Bag.@Nullable Message message;

    @Override
    public List<BagTopic> topics() {
      return List.copyOf(topics.values());
    }

    @Override
    public Extent extent() {
      return Extent.EMPTY;
    }

    @Override
    public void select(List<BagTopic> inUse) {
      selected.clear();
      inUse.forEach(topic -> selected.put(topic.name(), selected.size()));
    }

    @Override
    public Bag.@Nullable Message next() {
      return message;
    }

    @Override
    public void close() {}
  }

  public BridgeLog(String name, ReadRequest request) {
    reading = new ReadSession(name, request, ReadSession.Mode.LIVE);
    library = new MsgLibrary(request.options().messagePaths());
    rows = reading.newRows(1);
    advertise(List.of());
  }

  @Override
  public ReadSession reading() {
    return reading;
  }

  /** Binds the inputs again with these topics too, and returns the names of all that are in use. */
  public Set<String> advertise(List<AdvertisedTopic> topics) {
    try {
      for (AdvertisedTopic offer : topics) {
        if (!offer.equals(offers.put(offer.name(), offer))) {
          bag.topics.put(offer.name(), topic(offer));
        }
      }
      source = new RowFinisher(new MessageRows(bag, reading), reading, true);
    } catch (Fault | IOException e) {
      throw reading.error(e);
    }
    for (int slot = 0; slot < reading.signals().size(); slot++) {
      if (reading.columns().feed(slot) == null && isMistyped(slot)) {
        throw reading.error(reading.columns().noColumn(slot));
      }
    }
    return Set.copyOf(bag.selected.keySet());
  }

  private BagTopic topic(AdvertisedTopic offer) {
    byte[] schema = offer.schema().getBytes(UTF_8);
    if (offer.encoding().equals("protobuf")) {
      try {
        schema = Base64.getDecoder().decode(schema);
      } catch (IllegalArgumentException damaged) {
        schema = new byte[0]; // which is an error if the topic is in use
      }
    }
    String language = offer.schemaEncoding().isEmpty() ? "ros2msg" : offer.schemaEncoding();
    return ChannelTopics.of(
        offer.name(), offer.type(), offer.encoding(), language, schema, library);
  }

  /**
   * Whether a name goes wrong within a topic's fields. {@code /odom/filtered/x} does not, since
   * {@code /odom/filtered} may be a topic that is yet to come.
   */
  private boolean isMistyped(int slot) {
    String name = reading.columns().folded().get(slot);
    for (BagTopic topic : bag.topics.values()) {
      if (reading.type(slot) != Type.EVENT && topic.mayHave(name)) {
        int level = name.indexOf('/', ColumnHeading.fold(topic.name()).length() + 1);
        String field = name.substring(0, level + 1);
        if (level < 0
            || topic.leaves(1, List.of(name)).stream()
                .anyMatch(leaf -> ColumnHeading.fold(leaf.name()).startsWith(field))) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public boolean hasOwnClock() {
    return ownClock;
  }

  @Override
  public boolean add(BrokerMessage message) {
    Integer topic = bag.selected.get(message.topic());
    if (topic == null) {
      return false;
    }
    long time = message.stamp();
    if (time < 0 || time > Long.MAX_VALUE / 2) {
      throw new Fault("its time is out of range");
    }
    if (time <= latest && latest - time < OVERTAKING && reading.options().reorder().isEmpty()) {
      time = latest + 1;
    }
    ByteBuffer bytes = ByteBuffer.wrap(message.payload());
    bag.message = new Bag.Message(topic, time, bytes, Long.MIN_VALUE);
    try {
      RowBlock row = Objects.requireNonNull(Objects.requireNonNull(source).next());
      for (int index = 0; index < row.size(); index++) {
        rows.add(row, index);
      }
    } catch (VergeException e) {
      // The cause comes last, after the stream's name and the message's.
      throw new Fault(String.valueOf(e.getMessage()).replaceFirst("(?s)^.*? s: ", ""));
    }
    latest = Math.max(latest, time);
    ownClock = Math.abs(System.currentTimeMillis() * 1_000_000 - time) > TimeParser.DAY;
    return true;
  }

  @Override
  public RowBlock take() {
    RowBlock block = rows;
    rows = reading.newRows(block.size());
    return block;
  }

  @Override
  public void save(DataOutput out) throws IOException {
    out.writeLong(latest);
  }

  @Override
  public void load(DataInput in) throws IOException {
    latest = in.readLong();
  }
}
