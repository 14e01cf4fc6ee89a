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
  static Map<String, Supplier<Object>> all() {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("check", () -> new CheckCommand());
    commands.put("watch", () -> new WatchCommand());
    commands.put("test", () -> new TestCommand());
    commands.put("mine", () -> new MineCommand());
    commands.put("fleet", () -> new FleetCommand());
    commands.put("signals", () -> new SignalsCommand());
    commands.put("lift", () -> new LiftCommand());
    commands.put("learn", () -> new LearnCommand());
    commands.put("explain", () -> new ExplainCommand());
    commands.put("serve", () -> new ServeCommand());
    commands.put("generate", () -> new GenerateCommand());
    commands.put("path", () -> new PathCommand());
    commands.put("completion", () -> new CompletionCommand());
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
