package dev.verge.fleet.recorded;

import dev.verge.Report;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.fleet.bundle.JobBundle;
import dev.verge.fleet.bundle.ValueSerializer;
import dev.verge.fleet.cluster.FailureMessages;
import dev.verge.fleet.cluster.FlinkCluster;
import dev.verge.runner.check.LogReporter;
import dev.verge.runner.fleet.CheckSettings;
import dev.verge.runner.report.RunOutcome;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.collect.CollectResultIterator;

/**
 * Checks each log by a job of its own. The job takes no checkpoints: if it fails, so does the
 * command, and the log is still there to be read again.
 */
public record FlinkLogReporter(FlinkCluster site, CheckSettings judging) implements LogReporter {
  private static final TypeInformation<byte[]> BYTES =
      PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;

  /** One job at a time, since each takes all the slots. */
  @Override
  public synchronized Examined examine(
      String name, List<Path> paths, Map<String, Type> types, Specification specification)
      throws InterruptedException {
    List<TaskResult> findings = run(name, paths, new JobBundle(judging, types));
    findings.sort(Comparator.comparingLong(TaskResult::place));
    RunOutcome.Source source = null;
    Map<String, Report> reports = new LinkedHashMap<>();
    for (TaskResult finding : findings) {
      switch (finding) {
        case TaskResult.Fault fault -> throw new VergeException(fault.message());
        case TaskResult.Read read -> source = read.source();
        case TaskResult.Checked run -> reports.put(run.key(), run.report());
      }
    }
    return new Examined(Objects.requireNonNull(source), reports);
  }

  private List<TaskResult> run(String name, List<Path> paths, JobBundle kit)
      throws InterruptedException {
    StreamExecutionEnvironment graph =
        site.environment(new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "none"));
    List<String> files = paths.stream().map(path -> site.locate(path).toString()).toList();
    var results =
        (CollectResultIterator<Tuple2<Integer, byte[]>>)
            graph
                .fromData(Types.STRING, name)
                .flatMap(
                    new LogReadFunction(kit, files), Types.TUPLE(Types.STRING, Types.LONG, BYTES))
                .name("read")
                .setParallelism(1)
                .keyBy(batch -> batch.f0, Types.STRING)
                .transform("check", Types.TUPLE(Types.INT, BYTES), new CheckOperator(kit))
                .collectAsync();
    JobClient job = site.submit(graph, "verge fleet " + name);
    results.setJobClient(job);
    Map<Integer, ByteArrayOutputStream> streams = new HashMap<>();
    try {
      FailureMessages.await("the job failed", collect(results, streams));
    } catch (InterruptedException e) {
      FailureMessages.await("the job could not be cancelled", job.cancel());
      throw e;
    }
    // The iterator ends quietly if it loses the cluster, so only this shows that nothing is
    // missing.
    FailureMessages.await("the job failed", job.getJobExecutionResult());
    return decode(streams.values());
  }

  /** On a thread of its own, because Flink's iterator swallows interrupts. */
  private static FutureTask<Boolean> collect(
      CollectResultIterator<Tuple2<Integer, byte[]>> results,
      Map<Integer, ByteArrayOutputStream> streams) {
    Runnable all =
        () ->
            results.forEachRemaining(
                piece ->
                    streams
                        .computeIfAbsent(piece.f0, task -> new ByteArrayOutputStream())
                        .writeBytes(piece.f1));
    FutureTask<Boolean> task = new FutureTask<>(all, true);
    Thread.ofPlatform().daemon().name("verge-results").start(task);
    return task;
  }

  private static List<TaskResult> decode(Collection<ByteArrayOutputStream> streams) {
    ValueSerializer wire = new ValueSerializer();
    List<TaskResult> findings = new ArrayList<>();
    for (ByteArrayOutputStream stream : streams) {
      for (ByteBuffer bytes = ByteBuffer.wrap(stream.toByteArray()); bytes.hasRemaining(); ) {
        byte[] body = new byte[bytes.getInt()];
        bytes.get(body);
        findings.add(wire.read(body, TaskResult.class));
      }
    }
    return findings;
  }
}
