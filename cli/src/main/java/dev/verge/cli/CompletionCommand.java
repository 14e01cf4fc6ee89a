package dev.verge.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code verge completion}. */
@Command(
    description = "Print a script that completes commands and options in bash and zsh.",
    footer = "%nTo use it in this shell: source <(verge completion)")
final class CompletionCommand implements Callable<Integer> {
  private final Terminal terminal;
  private final Supplier<CommandLine> everyCommand;

  CompletionCommand(Terminal terminal, Supplier<CommandLine> everyCommand) {
    this.terminal = terminal;
    this.everyCommand = everyCommand;
  }

  @Override
  public Integer call() throws IOException {
    terminal.print(AutoComplete.bash("verge", everyCommand.get()));
    return 0;
  }
}
