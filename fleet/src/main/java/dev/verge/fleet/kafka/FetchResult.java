package dev.verge.fleet.kafka;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What the fetching thread hands to a task, about one partition. */
sealed interface FetchResult {
  record Records(List<ConsumerRecord<byte[], byte[]>> records) implements FetchResult {}

  /** All that the broker had at that time, which is all before the offset, has been handed over. */
  record CaughtUp(long millis, long offset) implements FetchResult {}

  /** So much waits at the broker that it will take many seconds until it has {@link CaughtUp}. */
  record FarBehind() implements FetchResult {}

  record Trouble(String text, boolean lost) implements FetchResult {}
}
