package dev.verge.cli;

import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.live.LiveReorderer;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.EventWriter;
import dev.verge.runner.report.JsonEvents;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.TextEvents;
import dev.verge.runner.watch.EventPublisher;
import dev.verge.runner.watch.MetricsServer;
import dev.verge.runner.watch.PipeFeed;
import dev.verge.runner.watch.ReplayFeed;
import dev.verge.runner.watch.RowFeed;
import dev.verge.runner.watch.StateFile;
import dev.verge.runner.watch.StreamFaults;
import dev.verge.runner.watch.Watcher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code verge watch}. */
@Command(
    description =
        "Judge a live stream on standard input, on brokers or from ROS 2, or replay a log.",
    customSynopsis = "verge watch [OPTION...] (SPEC | -f FORMULA) [LOG...]",
    sortOptions = false,
    footer = "%n" + CheckCommand.EXIT_CODES)
final class WatchCommand implements VergeCommand {
  @Mixin private SpecArguments spec = new SpecArguments();
  @Mixin private RunArguments run = new RunArguments();
  @Mixin private LogArguments logs = new LogArguments();
  @Mixin private BrokerArguments brokers = new BrokerArguments();
  @Mixin private ClockArguments clock = new ClockArguments();

  @Option(
      names = "--for",
      paramLabel = "DURATION",
      converter = DurationConverter.class,
      description = "End after so long.")
  private @Nullable Long duration;

  @Option(
      names = "--speed",
      paramLabel = "FACTOR",
      description = "Replay the log at this multiple of real time. Default: without waiting.")
  private @Nullable Double speed;

  @Option(names = "--merge", description = "Replay several logs as one, joined by time.")
  private boolean merge;

  @Option(
      names = "--state",
      paramLabel = "FILE",
      description = "Keep the monitors in this file, and go on from it after a restart.")
  private @Nullable Path state;

  @Option(
      names = "--metrics",
      paramLabel = "PORT",
      description = "Serve figures for Prometheus on this port of loopback.")
  private @Nullable Integer metrics;

  @Option(names = "--all", description = "Print a line for every sample, not only for changes.")
  private boolean all;

  @Option(names = "--json", description = "Print JSON Lines.")
  private boolean json;

  @Option(
      names = "--detail",
      description = "Print JSON Lines with inputs and margins, and the outcome last.")
  private boolean detail;

  @Override
  public int run(Terminal terminal) throws IOException, InterruptedException {
    List<Path> replayed = replayed();
    Specification specification = spec.load(Logs.types(replayed, LogOptions.defaults()));
    requireWatchable(specification);
    LogOptions reading = brokers.adjust(logs.options());
    boolean keyed = reading.key() != null;
    OptionalLong limit = duration == null ? OptionalLong.empty() : OptionalLong.of(duration);
    OptionalLong lag = replayed.isEmpty() ? lag(reading) : OptionalLong.empty();
    Watcher.Job job = new Watcher.Job(specification, run.options(), all, lag, limit);
    // Messages bring no header, and time may pass before the first.
    ReadRequest request =
        brokers.reads() || !replayed.isEmpty()
            ? ReadRequest.of(specification, run.readContext(job.options(), reading, replayed))
            : run.readContext(job.options(), ReadRequest.of(specification, reading));
    List<EventPublisher> publishers = brokers.publishers(specification, keyed);
    if (state != null || brokers.reads() || brokers.writes()) {
      Main.allowOnInterrupt(20);
    }
    try (StateFile file = state == null ? null : new StateFile(state)) {
      StreamFaults trouble = new StreamFaults(terminal.err());
      RowFeed feed =
          replayed.isEmpty()
              ? feed(job, request, file, terminal.in(), trouble)
              : replay(replayed, request, trouble);
      Watcher watcher =
          new Watcher(
              job, feed, style -> events(terminal, specification, style, keyed), publishers, file);
      List<RunOutcome> runs;
      try (MetricsServer unused = metrics == null ? null : new MetricsServer(metrics, watcher)) {
        runs = watcher.follow(run.policy());
      }
      CheckResults.Log log = CheckResults.Log.of(runs.getFirst().source().name(), runs);
      CheckResults findings = run.assess(new CheckResults(List.of(log), false, keyed));
      watcher.events().finish(findings);
      return findings.status().exitCode();
    }
  }

  /** The logs that are named, if any are. */
  private List<Path> replayed() {
    List<String> words = spec.operands();
    if (words.stream().anyMatch(word -> word.contains("://"))) {
      throw new VergeException("write --from before a broker's address");
    } else if (words.isEmpty() && (speed != null || merge)) {
      throw new VergeException((merge ? "--merge" : "--speed") + " needs a log to replay");
    } else if (words.isEmpty()) {
      return List.of();
    } else if (brokers.reads()) {
      throw new VergeException("watch reads either a log or --from");
    } else if (words.size() > 1 && !merge) {
      throw new VergeException("watch replays one log, or with --merge several as one");
    } else if (state != null) {
      throw ReplayFeed.noState();
    } else if (speed != null && !(speed > 0)) {
      throw new VergeException("--speed must be above 0; 1 is real time");
    }
    return words.stream().map(Path::of).toList();
  }

  private RowFeed replay(List<Path> paths, ReadRequest request, StreamFaults trouble) {
    OptionalLong lag =
        clock.isWall(false) ? OptionalLong.of(clock.latency()) : OptionalLong.empty();
    double factor = speed == null ? Double.POSITIVE_INFINITY : speed;
    return new ReplayFeed(paths, request, factor, lag, trouble);
  }

  private RowFeed feed(
      Watcher.Job job,
      ReadRequest request,
      @Nullable StateFile file,
      InputStream in,
      StreamFaults trouble) {
    return brokers.reads()
        ? brokers.feed(job, request, file == null ? null : file.target(), trouble)
        : new PipeFeed(in, request, file != null, trouble);
  }

  private EventWriter events(
      Terminal terminal, Specification specification, Supplier<TimeStyle> style, boolean keyed)
      throws IOException {
    Set<String> inputs =
        specification.inputs().stream().map(Signal::name).collect(Collectors.toSet());
    return json || detail
        ? new JsonEvents(terminal.out(), terminal.err(), keyed, detail ? inputs : null)
        : new TextEvents(specification, terminal.out(), terminal.style(), style, keyed);
  }

  /** How far a wall clock stays behind: it must not overtake rows that are held for sorting. */
  private OptionalLong lag(LogOptions reading) {
    OptionalLong reorder = reading.reorder();
    long held = reorder.isPresent() ? reorder.getAsLong() + LiveReorderer.GRACE : 0;
    return clock.isWall(brokers.reads())
        ? OptionalLong.of(clock.latency() + held)
        : OptionalLong.empty();
  }

  static void requireWatchable(Specification specification) {
    if (specification.requirements().isEmpty()
        && specification.outputs().isEmpty()
        && specification.actions().isEmpty()) {
      throw new VergeException("the specification has no requirement, output or rule to watch");
    }
  }
}
