package dev.verge.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands, and the parser of their options. */
final class Commands {
  private Commands() {}

  /** Lambdas, not constructor references: a command's class loads only when it is asked for. */
  static Map<String, Supplier<Object>> all(Terminal terminal) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("check", () -> new CheckCommand(terminal));
    commands.put("watch", () -> new WatchCommand(terminal));
    commands.put("test", () -> new TestCommand(terminal));
    commands.put("mine", () -> new MineCommand(terminal));
    commands.put("fleet", () -> new FleetCommand(terminal));
    commands.put("signals", () -> new SignalsCommand(terminal));
    commands.put("lift", () -> new LiftCommand(terminal));
    commands.put("learn", () -> LearnCommand.create(terminal));
    commands.put("explain", () -> new ExplainCommand(terminal));
    commands.put("serve", () -> new ServeCommand(terminal));
    commands.put("generate", () -> new GenerateCommand(terminal));
    commands.put("path", () -> new PathCommand(terminal));
    commands.put("completion", () -> new CompletionCommand(terminal, () -> parser(all(terminal))));
    return commands;
  }

  static CommandLine parser(Map<String, Supplier<Object>> commands) {
    // Looking for Groovy would open every jar, and looking for these converters costs time too.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    CommandSpec verge = CommandSpec.create().name("verge");
    verge.usageMessage().description("Judges vehicles and robots against temporal requirements.");
    verge
        .usageMessage()
        .footer(
            "%nStart with 'verge signals LOG', then 'verge check -f FORMULA LOG'.",
            "'verge COMMAND --help' lists a command's options.");
    verge.addOption(
        OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .scopeType(CommandLine.ScopeType.INHERIT)
            .description("Show this help.")
            .build());
    verge.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    CommandLine parser = new CommandLine(verge);
    commands.forEach((name, command) -> parser.addSubcommand(name, command.get()));
    return parser
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100);
  }
}
