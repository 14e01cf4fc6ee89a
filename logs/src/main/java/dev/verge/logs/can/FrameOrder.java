package dev.verge.logs.can;

import dev.verge.lang.text.Spelling;
import dev.verge.logs.LogOptions;
import dev.verge.logs.messages.BagTopic;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.util.Arrays;
import java.util.List;

/**
 * How far a logger's messages may be out of order. It drains its buses in turn, so different topics
 * may be a second apart. A time that goes back on one topic is a fault of the clock.
 */
public final class FrameOrder {
  private final List<BagTopic> topics;
  private final long[] latestOn;
  private final long withinTopic;
  private final long betweenTopics;

  public FrameOrder(List<BagTopic> topics, LogOptions options) {
    this.topics = topics;
    latestOn = new long[topics.size()];
    Arrays.fill(latestOn, Long.MIN_VALUE);
    withinTopic = options.reorder().orElse(0);
    betweenTopics = Math.max(TimeParser.SECOND, withinTopic);
  }

  /** A time that no message after one at this time may go below. */
  public long settledBy(long time) {
    return before(time, betweenTopics);
  }

  /** Checks a message's time against its topic's, and against what was settled. */
  public void check(int topic, long time, long settled) {
    if (time < before(latestOn[topic], withinTopic) || time < settled) {
      throw new Fault(
          "the time goes back to "
              + Spelling.seconds(time)
              + " s on "
              + Fault.quote(topics.get(topic).name())
              + "; to sort messages that are out of order, give --reorder with the longest delay");
    }
    latestOn[topic] = Math.max(latestOn[topic], time);
  }

  private static long before(long time, long delay) {
    return Math.max(time, Long.MIN_VALUE + delay) - delay;
  }
}
