package dev.verge.cli;

import dev.verge.Options;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.runner.check.LogFinder;
import dev.verge.runner.mining.ConstantMiner;
import dev.verge.runner.mining.ConstantRange;
import dev.verge.runner.mining.HeldLogs;
import dev.verge.runner.mining.MinedValue;
import dev.verge.runner.mining.MiningReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code verge mine}. */
@Command(
    description = "Find the tightest value of a const at which no log is violated.",
    customSynopsis = "verge mine [OPTION...] SPEC LOG... --find NAME=LOW..HIGH",
    sortOptions = false,
    footer =
        "%nExit: 0 found, 1 every value is violated, 2 error, 3 a log ended too soon, 4 the data does not tell.")
final class MineCommand implements VergeCommand {

  @Option(
      names = "--find",
      paramLabel = "NAME=LOW..HIGH",
      required = true,
      description = "The const, and where to look. Give two for their trade-off curve.")
  private List<String> ranges = new ArrayList<>();

  @Option(
      names = "--precision",
      paramLabel = "STEP",
      description = "The answer is a multiple of this (default: 0.0001, or less in a short range).")
  private @Nullable String precision;

  @Option(
      names = "--points",
      paramLabel = "N",
      description = "How many values of the first const a curve has (default: 11).")
  private int points = 11;

  @Mixin private SpecArguments spec = new SpecArguments();
  @Mixin private RunArguments run = new RunArguments();
  @Mixin private LogArguments logs = new LogArguments();

  @Option(names = "--merge", description = "Join the logs by time into one run.")
  private boolean merge;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Override
  public int run(Terminal terminal) throws IOException, InterruptedException {
    if (ranges.size() > 2) {
      throw new VergeException("--find takes one const, or two for a curve; fix others with --set");
    }
    ConstantRange sought = ConstantRange.parse(ranges.getLast(), precision);
    ConstantRange first =
        ConstantRange.parse(ranges.getFirst(), ranges.size() == 1 ? precision : null);
    ConstantMiner miner = new ConstantMiner(heldLogs(terminal), run.requiresTests());
    if (ranges.size() == 1) {
      MinedValue mined = miner.mine(sought);
      if (json) {
        MiningReport.writeJson(mined, terminal.out());
      } else {
        terminal.print(MiningReport.text(mined, terminal.style()));
      }
      return mined.status().exitCode();
    }
    List<ConstantMiner.CurvePoint> curve = miner.curve(first, sought, points);
    if (json) {
      MiningReport.writeJson(first, curve, terminal.out());
    } else {
      terminal.print(MiningReport.text(first, curve, terminal.style()));
    }
    return MiningReport.status(curve).exitCode();
  }

  private HeldLogs heldLogs(Terminal terminal) {
    if (spec.operands().isEmpty()) {
      throw new VergeException("name the logs to mine");
    }
    LogFinder found =
        new LogFinder(spec.operands(), run.contextFile().stream().toList(), logs.options());
    found.requireAll();
    found.skipped().ifPresent(terminal::note);
    Options options = run.options();
    LogOptions reading = run.readContext(options, logs.options(), found.logs());

    return new HeldLogs(found.grouped(merge), spec::load, options, reading, run.policy());
  }
}
