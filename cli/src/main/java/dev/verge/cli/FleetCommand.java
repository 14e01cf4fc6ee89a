package dev.verge.cli;

import dev.verge.Options;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.runner.check.CheckJob;
import dev.verge.runner.check.LogFinder;
import dev.verge.runner.check.LogReporter;
import dev.verge.runner.check.ProgressBar;
import dev.verge.runner.evidence.Evidence;
import dev.verge.runner.fleet.CheckSettings;
import dev.verge.runner.fleet.ClusterSettings;
import dev.verge.runner.fleet.FleetService;
import dev.verge.runner.fleet.FollowSettings;
import dev.verge.runner.report.CheckResults;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code verge fleet}. */
@Command(
    description = "Judge many vehicles on Apache Flink, from Kafka or from recorded logs.",
    customSynopsis = "verge fleet [OPTION...] (SPEC | -f FORMULA) --from SOURCE --key COLUMN",
    sortOptions = false,
    footer = "%n" + CheckCommand.EXIT_CODES)
final class FleetCommand implements VergeCommand {
  private static final Pattern CLUSTER =
      Pattern.compile("(https?://)?(([a-zA-Z0-9.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?)/?");

  /** More tasks than this in one process gain little, and each pair of them needs buffers. */
  private static final int MOST_EMBEDDED = 16;

  /** Enough to take a savepoint, and to shut Flink down. */
  private static final int SECONDS_TO_STOP = 90;

  @Mixin private SpecArguments spec = new SpecArguments();

  @Option(
      names = "--from",
      paramLabel = "SOURCE",
      description = "A topic, as kafka://HOST/TOPIC, or logs as for check. It may be repeated.")
  private List<String> from = new ArrayList<>();

  @Mixin private FollowArguments topics = new FollowArguments();
  @Mixin private RunArguments run = new RunArguments();
  @Mixin private LogArguments logs = new LogArguments();

  @Option(
      names = "--cluster",
      paramLabel = "HOST:PORT",
      description = "Submit the job to this Flink cluster. Default: run it in this process.")
  private @Nullable String cluster;

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description = "The number of tasks. Default: one a processor, or 1 on a cluster.")
  private @Nullable Integer parallelism;

  @Option(names = "--flink", paramLabel = "KEY=VALUE", description = "Set an option of Flink's.")
  private Map<String, String> flink = new LinkedHashMap<>();

  @Option(names = "--merge", description = "Join the logs by time into one.")
  private boolean merge;

  @Option(
      names = "--all",
      description = "Logs: list every episode. Kafka: a line for every sample.")
  private boolean all;

  @Option(names = "--json", description = "Print the report as JSON. Events always are.")
  private boolean json;

  @Mixin private ProvenanceArguments provenance = new ProvenanceArguments();

  @Override
  public int run(Terminal terminal) throws IOException, InterruptedException {
    List<String> sources = Stream.concat(from.stream(), spec.operands().stream()).toList();
    if (sources.isEmpty()) {
      throw new VergeException("name a topic or a log with --from");
    }
    Main.allowOnInterrupt(SECONDS_TO_STOP);
    long addresses = sources.stream().filter(word -> word.contains("://")).count();
    if (addresses == 0) {
      topics.requireUnused();
      return check(sources, terminal);
    } else if (addresses < sources.size() || merge || provenance.hashesLogs()) {
      throw new VergeException(
          "fleet reads either topics or logs, and only logs take --merge and --hash-logs");
    }
    return follow(sources, terminal);
  }

  private int follow(List<String> sources, Terminal terminal)
      throws IOException, InterruptedException {
    ClusterSettings placement = placement();
    FollowSettings following = topics.following(sources, placement, all);
    if (following.context() != null && run.contextFile().isPresent()) {
      throw new VergeException("give the reports either with --context or with --context-from");
    }
    if (run.requiresTests()) {
      throw new VergeException(
          "--require-tested is for logs; on topics, each run's report says what was vacuous");
    }
    CheckSettings judging =
        judging(BrokerArguments.keyed(logs.options(), following.from()), List.of());
    WatchCommand.requireWatchable(spec.load(judging.recipe(), Map.of()));
    return engine()
        .follow(judging, placement, following, terminal.out(), terminal.err())
        .exitCode();
  }

  private int check(List<String> sources, Terminal terminal)
      throws IOException, InterruptedException {
    LogFinder found = new LogFinder(sources, run.contextFile().stream().toList(), logs.options());
    found.skipped().ifPresent(terminal::note);
    CheckSettings judging = judging(logs.options(), found.logs());
    Function<LogReporter, CheckJob> jobs =
        reporter ->
            new CheckJob(
                spec.name(),
                types -> spec.load(judging.recipe(), types),
                reporter,
                judging.reading(),
                judging.policy(),
                ProgressBar.silent());
    CheckResults findings =
        engine().check(judging, placement(), reporter -> jobs.apply(reporter).judge(found, merge));
    Evidence evidence = provenance.evidence(run.assess(findings), found);
    return CheckCommand.report(
        evidence,
        terminal,
        json,
        style -> evidence.text(style, all, false, all || provenance.hashesLogs()));
  }

  private CheckSettings judging(LogOptions reading, List<Path> recordings) {
    if (reading.key() == null) {
      throw new VergeException("name the column that tells the vehicles apart, with --key");
    }
    Options options = run.options();
    return new CheckSettings(
        spec.recipe(),
        run.readContext(options, reading, recordings),
        options.sampling(),
        run.contextFile().orElse(null),
        run.policy());
  }

  private ClusterSettings placement() {
    if (cluster == null) {
      int processors = Math.min(Runtime.getRuntime().availableProcessors(), MOST_EMBEDDED);
      return new ClusterSettings(null, Objects.requireNonNullElse(parallelism, processors), flink);
    }
    // The message does not quote the text, which may have a password typed into it.
    Matcher parts = CLUSTER.matcher(cluster);
    if (!parts.matches()) {
      throw new VergeException("--cluster is HOST:PORT, with https:// before it for TLS");
    }
    URI address =
        URI.create(Objects.requireNonNullElse(parts.group(1), "http://") + parts.group(2));
    if (address.getHost() == null || address.getPort() > 65_535) {
      throw new VergeException("--cluster names no possible host and port");
    }
    return new ClusterSettings(address, Objects.requireNonNullElse(parallelism, 1), flink);
  }

  private static FleetService engine() {
    return ServiceLoader.load(FleetService.class)
        .findFirst()
        .orElseThrow(() -> new VergeException("the jars of verge-fleet are not on the class path"));
  }
}
