package dev.verge.fleet.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a task's partitions, and keeps asking the broker where they end. That tells a partition
 * in which nothing happens from one that is behind or out of reach, which no timeout can.
 */
final class PartitionFetcher implements SplitReader<FetchResult, KafkaPartitionSplit> {
  private static final Duration POLL = Duration.ofMillis(25);
  private static final long ASK_EVERY_MILLIS = 50;
  private static final int ANSWER_MILLIS = 5_000;
  private static final int SILENT_ASKS = 3;

  /** So many records take a task five seconds or more. */
  private static final long BACKLOG = 1_000_000;

  private final KafkaTopic topic;
  private final boolean stopAtEnd;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Admin admin;

  /** For each partition, the oldest answer that it has not yet reached. */
  private final Map<TopicPartition, FetchResult.CaughtUp> ends = new HashMap<>();

  private @Nullable CompletableFuture<Map<TopicPartition, ListOffsetsResultInfo>> question;
  private long askedAt;
  private int unanswered;

  PartitionFetcher(KafkaTopic topic, boolean stopAtEnd) {
    this.topic = topic;
    this.stopAtEnd = stopAtEnd;
    consumer = topic.consumer();
    admin = topic.admin();
  }

  @Override
  public RecordsWithSplitIds<FetchResult> fetch() {
    RecordsBySplits.Builder<FetchResult> hauls = new RecordsBySplits.Builder<>();
    if (!consumer.assignment().isEmpty()) {
      ask(hauls);
      poll(hauls);
      reach(hauls);
    }
    return hauls.build();
  }

  private void ask(RecordsBySplits.Builder<FetchResult> hauls) {
    if (question != null && question.isDone()) {
      unanswered = question.isCompletedExceptionally() ? unanswered + 1 : 0;
      if (unanswered == 0) {
        question
            .join()
            .forEach(
                (part, end) ->
                    ends.putIfAbsent(part, new FetchResult.CaughtUp(askedAt, end.offset())));
      } else if (unanswered == SILENT_ASKS) {
        String text = topic + " cannot be read; the fleet's clock waits until it can";
        hauls.add(
            id(consumer.assignment().iterator().next()), new FetchResult.Trouble(text, false));
      }
      question = null;
    }
    long now = System.currentTimeMillis();
    if (question == null && Math.abs(now - askedAt) >= ASK_EVERY_MILLIS) {
      askedAt = now;
      Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
      consumer.assignment().forEach(partition -> latest.put(partition, OffsetSpec.latest()));
      var options = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED).timeoutMs(ANSWER_MILLIS);
      question = admin.listOffsets(latest, options).all().toCompletionStage().toCompletableFuture();
    }
  }

  private void poll(RecordsBySplits.Builder<FetchResult> hauls) {
    try {
      ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
      for (TopicPartition partition : records.partitions()) {
        hauls.add(id(partition), new FetchResult.Records(records.records(partition)));
      }
    } catch (OffsetOutOfRangeException e) {
      for (var gone : e.offsetOutOfRangePartitions().entrySet()) {
        String text =
            "%s no longer has offset %d of partition %d: messages were deleted before they were read"
                .formatted(topic, gone.getValue(), gone.getKey().partition());
        hauls.add(id(gone.getKey()), new FetchResult.Trouble(text, true));
      }
      consumer.seekToBeginning(e.partitions());
    }
  }

  private void reach(RecordsBySplits.Builder<FetchResult> hauls) {
    Set<TopicPartition> open = new HashSet<>(consumer.assignment());
    ends.keySet().retainAll(open);
    for (TopicPartition partition : List.copyOf(ends.keySet())) {
      FetchResult.CaughtUp end = Objects.requireNonNull(ends.get(partition));
      long position = position(partition);
      if (position >= end.offset()) {
        ends.remove(partition);
        hauls.add(id(partition), new FetchResult.CaughtUp(end.millis(), position));
        if (stopAtEnd) {
          hauls.addFinishedSplit(id(partition));
          open.remove(partition);
          consumer.assign(open);
        }
      } else if (position >= 0 && end.offset() - position > BACKLOG) {
        hauls.add(id(partition), new FetchResult.FarBehind());
      }
    }
  }

  /** Negative until the broker has said where the partition begins. */
  private long position(TopicPartition partition) {
    try {
      return consumer.position(partition, Duration.ZERO);
    } catch (TimeoutException notYet) {
      return -1;
    }
  }

  private static String id(TopicPartition partition) {
    return KafkaPartitionSplit.toSplitId(partition);
  }

  @Override
  public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> added) {
    Set<TopicPartition> all = new HashSet<>(consumer.assignment());
    all.addAll(partitions(added.splits()));
    consumer.assign(all);
    for (KafkaPartitionSplit split : added.splits()) {
      if (split.getStartingOffset() < 0) {
        consumer.seekToBeginning(List.of(split.getTopicPartition()));
      } else {
        consumer.seek(split.getTopicPartition(), split.getStartingOffset());
      }
    }
  }

  @Override
  public void pauseOrResumeSplits(
      Collection<KafkaPartitionSplit> ahead, Collection<KafkaPartitionSplit> others) {
    consumer.pause(partitions(ahead).stream().filter(consumer.assignment()::contains).toList());
    consumer.resume(partitions(others).stream().filter(consumer.assignment()::contains).toList());
  }

  private static List<TopicPartition> partitions(Collection<KafkaPartitionSplit> splits) {
    return splits.stream().map(KafkaPartitionSplit::getTopicPartition).toList();
  }

  /** No call blocks for long enough to need waking. */
  @Override
  public void wakeUp() {}

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
