package dev.verge.experiments;

import dev.verge.VergeException;
import dev.verge.experiments.cruise.AttackExperiment;
import dev.verge.experiments.cruise.CruiseExperiment;
import dev.verge.experiments.forecast.ForecastExperiment;
import dev.verge.experiments.robot.RobotExperiment;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Runs one experiment. */
@Command(
    name = "examples/experiment",
    description = "Runs an experiment, and writes a table and a plot.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      CruiseExperiment.class,
      AttackExperiment.class,
      RobotExperiment.class,
      ForecastExperiment.class
    })
public final class Experiments {
  private Experiments() {}

  public static void main(String[] arguments) {
    System.exit(run(arguments));
  }

  static int run(String... arguments) {
    return new CommandLine(new Experiments())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (fault, command, parsed) -> {
              if (!(fault instanceof VergeException || fault instanceof IOException)) {
                throw fault;
              }
              command.getErr().println(fault.getMessage());
              return 2;
            })
        .execute(arguments);
  }
}
