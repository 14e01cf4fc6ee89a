package dev.verge.cli;

import dev.verge.Log;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.ReadRequest;
import dev.verge.runner.report.RunWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code verge lift}. */
@Command(
    customSynopsis = "verge lift [OPTION...] SPEC LOG",
    description = "Write out runs of a log with the specification's noise applied, as CSV.",
    sortOptions = false)
final class LiftCommand implements VergeCommand {

  @Mixin private SpecArguments spec = new SpecArguments();

  @Option(names = "--runs", paramLabel = "N", description = "How many (default: 10).")
  private int runs = 10;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Where random draws start (default: 0).")
  private long seed;

  @Option(names = "--json", description = "Write JSON Lines.")
  private boolean json;

  @Mixin private LogArguments logs = new LogArguments();

  @Override
  public int run(Terminal terminal) throws IOException {
    LogOptions reading = logs.options();
    if (spec.operands().size() != 1 || reading.key() != null) {
      throw new VergeException("lift takes a specification and one log, which holds one run");
    }
    if (runs < 1) {
      throw new VergeException("the number of runs must be at least 1, but is " + runs);
    }
    Path log = Path.of(spec.operands().getFirst());
    Specification specification = spec.load(Logs.types(log, logs.options()));
    ReadRequest request = ReadRequest.of(specification, reading);
    RunWriter writer = new RunWriter(terminal.out(), request.inputs(), json);
    for (int run = 0; run < runs; run++) {
      int number = run;
      UnaryOperator<Log> lift = specification.lift(seed, run);
      BatchReader.read(
          List.of(log),
          request,
          terminal,
          (unused, rows) -> writer.write(number, lift.apply(rows)));
    }
    return 0;
  }
}
