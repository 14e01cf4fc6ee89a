package dev.verge.cli;

import picocli.CommandLine.Command;

/** {@code verge learn}, which only holds the commands that fit a model. */
@Command(
    name = "learn",
    description = "Fit a model to data, and print it as specification text.",
    subcommands = {LearnEnvironmentCommand.class, LearnNoiseCommand.class})
final class LearnCommand {}
