package dev.verge.cli;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.probability.learning.NoiseLearner;
import dev.verge.lang.clock.ClockUse;
import dev.verge.logs.ReadRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code verge learn noise}. */
@Command(
    name = "noise",
    customSynopsis = "verge learn noise [OPTION...] --reading COLUMN --truth COLUMN LOG...",
    sortOptions = false,
    description = "Fit noise to pairs of a reading and the true value, and print its lines.")
final class LearnNoiseCommand implements VergeCommand {

  @Parameters(arity = "1..*", paramLabel = "LOG", description = "Each log is a run of its own.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--reading",
      required = true,
      paramLabel = "COLUMN",
      description = "What the sensor gave.")
  private String reading = "";

  @Option(
      names = "--truth",
      required = true,
      paramLabel = "COLUMN",
      description = "The true value.")
  private String truth = "";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The input's name (default: the reading's column).")
  private @Nullable String name;

  @Mixin private LogArguments logArguments = new LogArguments();

  @Override
  public int run(Terminal terminal) throws IOException {
    NoiseLearner learner = new NoiseLearner(name == null ? reading : name, reading, truth);
    List<Signal> columns =
        List.of(Signal.ofColumn(reading, Type.REAL), Signal.ofColumn(truth, Type.REAL));
    ReadRequest request = new ReadRequest(columns, ClockUse.NUMBERS, logArguments.options());
    BatchReader.read(paths, request, terminal, learner::add);
    terminal.print(learner.finish());
    return 0;
  }
}
