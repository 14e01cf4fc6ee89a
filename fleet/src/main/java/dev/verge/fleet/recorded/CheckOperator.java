package dev.verge.fleet.recorded;

import dev.verge.VergeException;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.fleet.bundle.JobBundle;
import dev.verge.fleet.bundle.ValueSerializer;
import dev.verge.groups.GroupedChecker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * A checker for each key that comes to this task. It emits its {@link TaskResult}s, each after its
 * length, as pieces of one stream of bytes under the task's number.
 */
final class CheckOperator extends AbstractStreamOperator<Tuple2<Integer, byte[]>>
    implements OneInputStreamOperator<Tuple3<String, Long, byte[]>, Tuple2<Integer, byte[]>>,
        BoundedOneInput {
  private static final long serialVersionUID = 1;

  /** Flink hands a client no record above 2 MiB, and a report may be larger. */
  private static final int PIECE = 1 << 19;

  private final JobBundle kit;
  private transient JobBundle.Opened opened;
  private transient ValueSerializer wire;
  private transient Map<String, Started> runs;
  private transient boolean failed;

  private record Started(long place, GroupedChecker checker) {}

  @SuppressWarnings("NullAway.Init") // Flink calls open first.
  CheckOperator(JobBundle kit) {
    this.kit = kit;
  }

  @Override
  public void open() throws IOException {
    opened = kit.open();
    wire = new ValueSerializer();
    runs = new HashMap<>();
  }

  @Override
  public void processElement(StreamRecord<Tuple3<String, Long, byte[]>> record) {
    Tuple3<String, Long, byte[]> batch = record.getValue();
    Object content = wire.read(batch.f2, Object.class);
    if (content instanceof TaskResult finding) {
      emit(finding);
    } else if (!failed) {
      try {
        runs.computeIfAbsent(
                batch.f0,
                key ->
                    new Started(
                        batch.f1,
                        CompiledSpecification.of(opened.specification())
                            .newRecordingChecker(opened.options())))
            .checker()
            .add((RecordedRows) content);
      } catch (VergeException e) {
        emit(new TaskResult.Fault(batch.f1, String.valueOf(e.getMessage())));
      }
    }
  }

  @Override
  public void endInput() {
    if (!failed) {
      runs.forEach((key, run) -> emit(finish(key, TaskResult.END + run.place(), run.checker())));
    }
  }

  private static TaskResult finish(String key, long place, GroupedChecker checker) {
    try {
      return new TaskResult.Checked(place, key, checker.finish());
    } catch (VergeException e) {
      return new TaskResult.Fault(place, String.valueOf(e.getMessage()));
    }
  }

  private void emit(TaskResult finding) {
    failed |= finding instanceof TaskResult.Fault;
    byte[] body = wire.write(finding);
    byte[] bytes = ByteBuffer.allocate(4 + body.length).putInt(body.length).put(body).array();
    int task = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    for (int from = 0; from < bytes.length; from += PIECE) {
      byte[] piece = Arrays.copyOfRange(bytes, from, Math.min(from + PIECE, bytes.length));
      output.collect(new StreamRecord<>(Tuple2.of(task, piece)));
    }
  }
}
