package dev.verge.fleet.kafka;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * How far a partition has been read, and its clock. The clock follows the records' timestamps, and
 * the wall clock once there is nothing left to read. It never goes back, nor into the future.
 */
final class PartitionClock {
  private final TopicPartition name;
  private final Consumer<SourceEvent> enumerator;
  private boolean behind;
  private long offset;
  private long clock = Long.MIN_VALUE;

  PartitionClock(KafkaPartitionSplit split, Consumer<SourceEvent> enumerator) {
    this.enumerator = enumerator;
    name = split.getTopicPartition();
    offset = split.getStartingOffset();
  }

  KafkaPartitionSplit split() {
    return new KafkaPartitionSplit(name, offset);
  }

  void emit(
      FetchResult fetchResult,
      KeyedDecoder decoder,
      TopicSource.Pace pace,
      SourceOutput<Tuple2<String, byte[]>> out)
      throws IOException {
    switch (fetchResult) {
      case FetchResult.Records(List<ConsumerRecord<byte[], byte[]>> records) -> {
        decoder.decode(records, arrivals(records), out::collect);
        offset = records.getLast().offset() + 1;
        if (pace.byRecords()) {
          out.emitWatermark(new Watermark(clock));
        }
      }
      case FetchResult.CaughtUp end -> {
        offset = end.offset();
        tellBacklog(false);
        if (!pace.stopAtEnd()) {
          clock = Math.max(clock, end.millis());
          out.emitWatermark(new Watermark(clock));
        }
      }
      case FetchResult.FarBehind() -> tellBacklog(true);
      case FetchResult.Trouble(String text, boolean lost) ->
          out.collect(decoder.trouble(text, lost));
    }
  }

  private void tellBacklog(boolean begins) {
    if (behind != begins) {
      behind = begins;
      enumerator.accept(new TopicEnumerator.Backlog(name.partition(), begins));
    }
  }

  private long[] arrivals(List<ConsumerRecord<byte[], byte[]>> records) {
    long now = System.currentTimeMillis();
    long[] arrivals = new long[records.size()];
    for (int index = 0; index < arrivals.length; index++) {
      long stamp = records.get(index).timestamp();
      if (stamp >= 0 && stamp <= now) {
        clock = Math.max(clock, stamp);
      } else if (clock == Long.MIN_VALUE) {
        clock = now;
      }
      arrivals[index] = clock;
    }
    return arrivals;
  }
}
