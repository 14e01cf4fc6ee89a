package dev.verge.fleet.live;

import dev.verge.fleet.bundle.JobBundle;
import dev.verge.fleet.message.FleetMessage;
import dev.verge.fleet.vehicles.JobCounter;
import dev.verge.fleet.vehicles.JobSettings;
import dev.verge.fleet.vehicles.TaskVehicles;
import dev.verge.runner.fleet.FollowSettings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Runs a {@link TaskVehicles} in a task, with the watermark for the fleet's clock. Monitors stay
 * live objects, and pass into Flink's keyed state only at a checkpoint, so a sample never touches
 * it.
 */
final class MonitorOperator extends AbstractStreamOperator<Tuple2<String, byte[]>>
    implements OneInputStreamOperator<Tuple2<String, byte[]>, Tuple2<String, byte[]>> {
  private static final long serialVersionUID = 1;
  private static final String VEHICLES = "vehicles";
  private static final String IDENTITY = "identity";
  private static final String REPORTS = "reports";

  private final JobBundle kit;
  private final FollowSettings.Timing timing;
  private final boolean joined;
  private final boolean bounded;

  private transient TaskVehicles depot;
  private transient DataInputDeserializer in;
  private transient ValueState<byte[]> vehicles;
  private transient BroadcastState<String, byte[]> common;
  private transient ListState<long[]> counts;

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  MonitorOperator(JobBundle kit, FollowSettings.Timing timing, boolean joined, boolean bounded) {
    this.kit = kit;
    this.timing = timing;
    this.joined = joined;
    this.bounded = bounded;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    JobBundle.Opened opened = kit.open();
    in = new DataInputDeserializer();
    depot =
        new TaskVehicles(
            JobSettings.of(opened, timing, joined, bounded),
            getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0,
            (key, line) -> output.collect(new StreamRecord<>(Tuple2.of(key, line))));
    var bytes = BytePrimitiveArraySerializer.INSTANCE;
    OperatorStateStore store = context.getOperatorStateStore();
    common =
        store.getBroadcastState(
            new MapStateDescriptor<>("common", StringSerializer.INSTANCE, bytes));
    counts =
        store.getListState(
            new ListStateDescriptor<>("counts", LongPrimitiveArraySerializer.INSTANCE));
    vehicles = getPartitionedState(new ValueStateDescriptor<>(VEHICLES, bytes));
    if (context.isRestored()) {
      StateIdentity.require(common.get(IDENTITY), opened);
      restore();
    }
    common.put(IDENTITY, StateIdentity.of(opened));
    getMetricGroup().gauge(VEHICLES, depot::size);
    for (JobCounter count : JobCounter.values()) {
      getMetricGroup().gauge(count.label(), () -> depot.tally().get(count));
    }
  }

  private void restore() throws Exception {
    if (common.contains(REPORTS)) {
      depot.reports().load(common.get(REPORTS));
    }
    for (long[] earlier : counts.get()) {
      depot.tally().load(earlier);
    }
    List<String> keys;
    try (Stream<String> all =
        this.<String>getKeyedStateBackend().getKeys(VEHICLES, VoidNamespace.INSTANCE)) {
      keys = all.toList();
    }
    for (String key : keys) {
      setCurrentKey(key);
      depot.load(key, vehicles.value());
    }
  }

  /** Flink need not work out each record's key. */
  @Override
  public boolean hasKeyContext1() {
    return false;
  }

  @Override
  public void processElement(StreamRecord<Tuple2<String, byte[]>> record) throws IOException {
    String key = record.getValue().f0;
    in.setBuffer(record.getValue().f1);
    depot.receive(key, FleetMessage.read(key, in));
  }

  /** The last watermark only means that the input is over, and not that ages have passed. */
  @Override
  public void processWatermark(Watermark mark) throws IOException {
    if (mark.getTimestamp() != Long.MAX_VALUE) {
      depot.advance(TimeUnit.MILLISECONDS.toNanos(mark.getTimestamp()));
    }
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    depot.save(
        (key, vehicle) -> {
          setCurrentKey(key);
          if (vehicle == null) {
            vehicles.clear();
          } else {
            vehicles.update(vehicle);
          }
        });
    Optional<byte[]> reports = depot.reports().save();
    if (reports.isPresent()) {
      common.put(REPORTS, reports.get());
    }
    counts.update(List.of(depot.tally().save()));
  }

  @Override
  public void finish() throws IOException {
    depot.finish();
    for (JobCounter count : JobCounter.values()) {
      getRuntimeContext().getLongCounter(count.label()).add(depot.tally().get(count));
    }
  }
}
