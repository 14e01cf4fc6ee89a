package dev.verge.logs.messages;

import dev.verge.lang.text.Spelling;
import dev.verge.logs.LogOptions;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bag's rows: one for each message on a topic in use, at the time that it was recorded. */
public final class MessageRows implements RowSource {
  private final Bag bag;
  private final ReadSession reading;
  private final List<TopicSelection> subscriptions;
  private long settled = Long.MIN_VALUE;
  private long count;
  private boolean ended;

  public MessageRows(Bag bag, ReadSession reading) throws IOException {
    this.bag = bag;
    this.reading = reading;
    LogOptions options = reading.options();
    if ((options.time() != null && !(bag instanceof StampedBag)) || options.period().isPresent()) {
      throw new Fault("its messages have their own times, so --time and --period do not apply");
    }
    reading.expectUnsorted();
    reading.countIn("message");
    subscriptions = TopicSelection.bind(bag.topics(), reading);
    bag.select(subscriptions.stream().map(TopicSelection::topic).toList());
    ended = subscriptions.isEmpty();
    reading.expectExtent(bag::extentSoFar);
    if (bag.topics().size() > 1) {
      reading.expectSeveralTopics();
    }
  }

  /** A fault in a message, with its topic and time. */
  public static Fault in(BagTopic topic, long time, Fault fault) {
    String seconds = Spelling.seconds(time);
    return new Fault(
        "the message on " + Fault.quote(topic.name()) + " at " + seconds + " s: " + fault.reason());
  }

  @Override
  public @Nullable RowBlock next() {
    if (ended) {
      return null;
    }
    // A live row must not wait for the next.
    int most = reading.mode() == ReadSession.Mode.LIVE ? 1 : RowBlock.BLOCK;
    RowBlock rows = reading.newRows(most);
    rows.setLineBase(count);
    try {
      Bag.Message message = null;
      while (rows.size() < most && (message = bag.next()) != null) {
        add(message, rows);
      }
      ended = message == null;
    } catch (Fault | IOException e) {
      throw reading.error(e);
    }
    count += rows.size();
    rows.settle(settled);
    return rows;
  }

  private void add(Bag.Message message, RowBlock rows) {
    TopicSelection subscription = subscriptions.get(message.topic());
    int row = rows.add(rows.size() + 1);
    rows.setTime(row, message.time());
    rows.setSources(row, reading.hasSeveralTopics() ? subscription.fed() : null);
    try {
      if (message.time() < settled) {
        throw new Fault("it is earlier than the file's index says");
      }
      settled = Math.max(settled, message.settled());
      subscription.read(message.bytes(), rows, row);
    } catch (Fault fault) {
      throw in(subscription.topic(), message.time(), fault);
    }
  }

  @Override
  public void close() {
    reading.close(bag);
  }
}
