package dev.verge.brokers;

import java.util.Map;

/** Reads some topics of one broker, on threads of its own. */
public interface MessageSource extends AutoCloseable {
  /**
   * Says where to start: at these {@link BrokerEvent.Received#next} numbers, if a state is resumed.
   */
  default void prepare(Map<String, Long> positions, boolean resumed) throws InterruptedException {}

  /** Connects. Until it says otherwise, there is taken to be a {@link BrokerEvent.Backlog}. */
  void start(BrokerEvent.Listener listener);

  /**
   * Asks for a {@link BrokerEvent.CaughtUp} after all that the broker holds now, and any news of
   * its loss. Any thread may call it, once.
   */
  void catchUp();

  /** Says that nothing before these numbers will be asked for again. Any thread may call it. */
  default void release(Map<String, Long> positions) {}

  @Override
  void close();
}
