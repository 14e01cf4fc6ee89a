package dev.verge.fleet.kafka;

import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * A topic whose watermark is the least of its {@link PartitionClock}s' clocks. Flink's Kafka source
 * finds the partitions, shares them out and saves their offsets; the {@link PartitionFetcher} reads
 * them.
 */
public final class TopicSource
    implements Source<Tuple2<String, byte[]>, KafkaPartitionSplit, KafkaSourceEnumState> {
  private static final long serialVersionUID = 1;

  private final KafkaTopic topic;
  private final int size;
  private final Pace pace;
  private final KeyedDecoder.Factory decoders;
  private final KafkaSource<String> partitions;

  /**
   * How a topic is read.
   *
   * @param fromStart whether a job with no saved state reads what is already there
   * @param byRecords whether records move the watermark, or only reaching the end does
   * @param stopAtEnd whether each partition is read only as far as it reaches at the start
   */
  public record Pace(boolean fromStart, boolean byRecords, boolean stopAtEnd)
      implements Serializable {}

  public TopicSource(KafkaTopic topic, Pace pace, KeyedDecoder.Factory decoders)
      throws InterruptedException {
    size = topic.partitions();
    this.topic = topic;
    this.pace = pace;
    this.decoders = decoders;
    var builder =
        KafkaSource.<String>builder()
            .setProperties(topic.settings())
            .setProperty("partition.discovery.interval.ms", pace.stopAtEnd() ? "-1" : "10000")
            .setTopics(topic.name())
            .setStartingOffsets(
                pace.fromStart() ? OffsetsInitializer.earliest() : OffsetsInitializer.latest())
            .setValueOnlyDeserializer(new SimpleStringSchema());
    partitions =
        (pace.stopAtEnd() ? builder.setBounded(OffsetsInitializer.latest()) : builder).build();
  }

  /** The most tasks that can read it: one with no partition would hold the watermark back. */
  public int size() {
    return size;
  }

  @Override
  public Boundedness getBoundedness() {
    return partitions.getBoundedness();
  }

  @Override
  public SourceReader<Tuple2<String, byte[]>, KafkaPartitionSplit> createReader(
      SourceReaderContext context) throws IOException {
    KeyedDecoder decoder = decoders.open();
    return new SingleThreadMultiplexSourceReaderBase<
        FetchResult, Tuple2<String, byte[]>, KafkaPartitionSplit, PartitionClock>(
        () -> new PartitionFetcher(topic, pace.stopAtEnd()),
        (fetchResult, out, partition) -> partition.emit(fetchResult, decoder, pace, out),
        context.getConfiguration(),
        context) {
      @Override
      protected PartitionClock initializedState(KafkaPartitionSplit split) {
        return new PartitionClock(split, context::sendSourceEventToCoordinator);
      }

      @Override
      protected KafkaPartitionSplit toSplitType(String id, PartitionClock partition) {
        return partition.split();
      }

      @Override
      protected void onSplitFinished(Map<String, PartitionClock> finished) {}
    };
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> context) {
    return new TopicEnumerator(partitions.createEnumerator(context), context, false);
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> context, KafkaSourceEnumState saved)
      throws IOException {
    var restored = partitions.restoreEnumerator(context, saved);
    boolean allKnown = saved.assignedSplits().size() + saved.unassignedSplits().size() >= size;
    return new TopicEnumerator(restored, context, pace.stopAtEnd() && allKnown);
  }

  @Override
  public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
    return partitions.getSplitSerializer();
  }

  @Override
  public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
    return partitions.getEnumeratorCheckpointSerializer();
  }
}
