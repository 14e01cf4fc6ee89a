package dev.verge.fleet.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.VergeException;
import dev.verge.brokers.BrokerAddress;
import dev.verge.fleet.bundle.JobBundle;
import dev.verge.fleet.cluster.FlinkCluster;
import dev.verge.fleet.message.SampleDecoder;
import dev.verge.runner.fleet.CheckSettings;
import dev.verge.runner.fleet.ClusterSettings;
import dev.verge.runner.fleet.FollowSettings;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.TerminalStyle;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Starts the job that follows topics, from wherever it last got to. */
public final class LiveJob {
  private final CheckSettings judging;
  private final ClusterSettings placement;
  private final FollowSettings following;
  private final JobBundle kit;

  /** The same for every start with these topics, whatever the specification. */
  private final String route;

  public LiveJob(CheckSettings judging, ClusterSettings placement, FollowSettings following) {
    this.judging = judging;
    this.placement = placement;
    this.following = following;
    kit = new JobBundle(judging, Map.of());
    List<String> from = following.from().stream().map(BrokerAddress::toString).sorted().toList();
    route = from + " " + following.to() + " " + following.stopAtEnd();
  }

  /** Runs it as {@link dev.verge.runner.fleet.FleetService#follow} says. */
  public Status run(OutputStream out, PrintStream err) throws IOException, InterruptedException {
    JobBundle.Opened opened = kit.open();
    SampleDecoder.requireArrays(opened.request());
    String name = "verge-" + digest(route + Arrays.toString(StateIdentity.of(opened)));
    try (StateFolder state = state();
        LinePrinter printer = LinePrinter.on(out);
        FlinkCluster site = FlinkCluster.open(placement)) {
      Set<String> running = site.running();
      if (running.contains(name)) {
        throw new VergeException("the cluster already runs this job, as " + name);
      } else if (!Collections.disjoint(running, state.earlierNames())) {
        throw new VergeException(state + ": a job on the cluster still keeps its state here");
      }
      Optional<String> origin = origin(state);
      StreamExecutionEnvironment graph = site.environment(settings(state, origin));
      LiveGraph parts =
          new LiveGraph(graph, kit, following, judging.reading().reorder().isPresent());
      if (following.to() == null) {
        parts.print(printer);
      } else {
        parts.write(following.to(), name);
      }
      origin.ifPresent(
          saved -> err.println("verge: going on from " + TerminalStyle.harmless(saved)));
      boolean embedded = placement.cluster() == null;
      return new JobSupervisor(site, site.submit(graph, name), state, err)
          .attend(embedded, following.stopAtEnd());
    }
  }

  /** Output to a topic must survive the process; what is printed can be printed again. */
  private StateFolder state() throws IOException {
    if (following.state() != null) {
      return StateFolder.named(following.state());
    }
    return following.to() == null ? StateFolder.temporary() : StateFolder.usual(digest(route));
  }

  private Optional<String> origin(StateFolder state) throws IOException {
    String named = following.savepoint();
    if (named == null) {
      return state.latest().map(StateFolder::url);
    }
    return Optional.of(named.matches("\\w+:/.*") ? named : StateFolder.url(Path.of(named)));
  }

  private Configuration settings(StateFolder state, Optional<String> origin) {
    Configuration settings = new Configuration();
    settings.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, state.checkpoints());
    settings.set(CheckpointingOptions.SAVEPOINT_DIRECTORY, state.savepoints());
    settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, following.checkpointInterval());
    settings.set(
        CheckpointingOptions.CHECKPOINTING_INTERVAL_DURING_BACKLOG,
        Collections.max(List.of(following.checkpointInterval(), Duration.ofSeconds(20))));
    // However long checkpoints take, they leave time for samples.
    settings.set(
        CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS,
        following.checkpointInterval().dividedBy(2));
    settings.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    settings.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
    settings.set(
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_INITIAL_BACKOFF,
        Duration.ofMillis(200));
    settings.set(
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
        Duration.ofSeconds(10));
    settings.set(ExecutionOptions.BUFFER_TIMEOUT, Duration.ofMillis(5));
    origin.ifPresent(saved -> settings.set(StateRecoveryOptions.SAVEPOINT_PATH, saved));
    return settings;
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8))
        .toString()
        .replace("-", "")
        .substring(0, 16);
  }
}
