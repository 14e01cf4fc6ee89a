package dev.verge.fleet.kafka;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.jspecify.annotations.Nullable;

/**
 * Flink's enumerator of partitions, with two additions. It tells Flink while some partition is far
 * behind, so that checkpoints come less often. And it tells readers that no more partitions will
 * come, if it has been restored with all of them. Flink's does so only after it has found a new
 * one, so a bounded job would never end.
 */
final class TopicEnumerator implements SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> {
  /** A reader's word that a partition is far behind, or no longer is. */
  record Backlog(int partition, boolean begins) implements SourceEvent {
    private static final long serialVersionUID = 1;
  }

  private final SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> inner;
  private final SplitEnumeratorContext<KafkaPartitionSplit> context;
  private final boolean complete;

  /** The partitions that are far behind, each with the task that reads it. */
  private final Map<Integer, Integer> behind = new HashMap<>();

  TopicEnumerator(
      SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> inner,
      SplitEnumeratorContext<KafkaPartitionSplit> context,
      boolean complete) {
    this.inner = inner;
    this.context = context;
    this.complete = complete;
  }

  @Override
  public void addReader(int task) {
    inner.addReader(task);
    if (complete) {
      context.signalNoMoreSplits(task);
    }
    behind.values().removeIf(reader -> reader == task);
    context.setIsProcessingBacklog(!behind.isEmpty());
  }

  @Override
  public void handleSourceEvent(int task, SourceEvent event) {
    if (event instanceof Backlog(int partition, boolean begins)) {
      behind.compute(partition, (unused, before) -> begins ? task : null);
      context.setIsProcessingBacklog(!behind.isEmpty());
    }
  }

  @Override
  public void start() {
    inner.start();
  }

  @Override
  public void handleSplitRequest(int task, @Nullable String host) {
    inner.handleSplitRequest(task, host);
  }

  @Override
  public void addSplitsBack(List<KafkaPartitionSplit> splits, int task) {
    inner.addSplitsBack(splits, task);
  }

  @Override
  public KafkaSourceEnumState snapshotState(long checkpoint) throws Exception {
    return inner.snapshotState(checkpoint);
  }

  @Override
  public void close() throws IOException {
    inner.close();
  }
}
