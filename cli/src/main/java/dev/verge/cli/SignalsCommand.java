package dev.verge.cli;

import dev.verge.VergeException;
import dev.verge.logs.LogSurvey;
import dev.verge.logs.Logs;
import dev.verge.runner.report.SurveyReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code verge signals}. */
@Command(
    description = "List what a log holds: names, types, rates, ranges and gaps.",
    customSynopsis = "verge signals [OPTION...] LOG [PATTERN...]",
    sortOptions = false)
final class SignalsCommand implements VergeCommand {

  @Parameters(
      index = "0",
      paramLabel = "LOG",
      description = "A file, or the folder of a ROS 2 bag.")
  private Path log = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "PATTERN",
      description = "List only the signals whose names hold this, in any case. * is any text.")
  private List<String> patterns = new ArrayList<>();

  @Mixin private LogArguments logs = new LogArguments();

  @Option(names = "--json", description = "Print the list as JSON.")
  private boolean json;

  @Override
  public int run(Terminal terminal) throws IOException {
    LogSurvey survey = Logs.survey(log, logs.options(), patterns);
    if (survey.signals().isEmpty() && !patterns.isEmpty()) {
      throw new VergeException(
          log + ": no signal has '" + String.join("' or '", patterns) + "' in its name");
    }
    if (json) {
      SurveyReport.writeJson(survey, terminal.out());
    } else {
      terminal.print(SurveyReport.text(log.toString(), survey, terminal.style()));
    }
    return 0;
  }
}
