package dev.verge.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code verge learn}, which only holds the commands that fit a model. */
@Command(name = "learn", description = "Fit a model to data, and print it as specification text.")
final class LearnCommand {
  private LearnCommand() {}

  static CommandLine create(Terminal terminal) {
    return new CommandLine(new LearnCommand())
        .addSubcommand(new LearnEnvironmentCommand(terminal))
        .addSubcommand(new LearnNoiseCommand(terminal));
  }
}
