package dev.verge.cli;

import dev.verge.Options;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.cli.report.EventWriter;
import dev.verge.cli.report.Findings;
import dev.verge.cli.report.JsonEvents;
import dev.verge.cli.report.Run;
import dev.verge.cli.report.TextEvents;
import dev.verge.cli.watch.Watcher;
import dev.verge.logs.LiveLog;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.Request;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code verge watch}. */
@Command(
    description = "Judge a live stream of CSV or JSON Lines on standard input.",
    customSynopsis = "verge watch [OPTION...] (SPEC | -f FORMULA)",
    sortOptions = false,
    footer = "%n" + CheckCommand.EXIT_CODES)
final class WatchCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "standard input";

  /** What makes time pass. */
  enum Clock {
    LOG,
    WALL
  }

  private final Terminal terminal;

  @Mixin private SpecArguments spec = new SpecArguments();
  @Mixin private RunArguments run = new RunArguments();
  @Mixin private LogArguments logs = new LogArguments();

  @Option(
      names = "--clock",
      paramLabel = "log|wall",
      description = "With wall, time also passes in silence, so that deadlines need no sample.")
  private Clock clock = Clock.LOG;

  @Option(
      names = "--latency",
      paramLabel = "DURATION",
      converter = Durations.class,
      description = "With --clock wall: how long a row may be delayed. Default: 250ms.")
  private long latency = 250_000_000;

  @Option(names = "--all", description = "Print a line for every sample, not only for changes.")
  private boolean all;

  @Option(names = "--json", description = "Print JSON Lines.")
  private boolean json;

  WatchCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (!spec.operands().isEmpty()) {
      throw new VergeException(
          "watch reads standard input: write '< "
              + spec.operands().getFirst()
              + "', or use 'verge check'");
    }
    Specification specification = spec.load();
    if (specification.requirements().isEmpty()
        && specification.outputs().isEmpty()
        && specification.actions().isEmpty()) {
      throw new VergeException("the specification has no requirement, output or rule to watch");
    }
    LogOptions reading = logs.options();
    Options options = run.options(reading);
    Request request = Request.of(specification, reading);
    LiveLog stream = Logs.follow(terminal.in(), STANDARD_INPUT, request);
    boolean keyed = reading.key() != null;
    EventWriter events =
        json
            ? new JsonEvents(terminal.out(), terminal.err(), keyed)
            : new TextEvents(terminal.out(), terminal.style(), stream::timeStyle, keyed);

    Watcher watcher = new Watcher(specification, options, request, events, all);
    boolean ended = watcher.follow(stream, lag(reading));
    List<Run> runs = watcher.runs(STANDARD_INPUT, stream, run.policy(), ended);
    Findings findings = new Findings(List.of(Findings.Log.of(STANDARD_INPUT, runs)), false, keyed);
    events.finish(findings);
    return findings.status().exitCode();
  }

  /** How far a wall clock stays behind: it must not overtake rows that are held for sorting. */
  private OptionalLong lag(LogOptions reading) {
    OptionalLong reorder = reading.reorder();
    long held = reorder.isPresent() ? reorder.getAsLong() + LiveLog.REORDER_GRACE : 0;
    return clock == Clock.WALL ? OptionalLong.of(latency + held) : OptionalLong.empty();
  }
}
