package dev.verge.cli;

import java.io.IOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code verge completion}. */
@Command(
    description = "Print a script that completes commands and options in bash and zsh.",
    footer = "%nTo use it in this shell: source <(verge completion)")
final class CompletionCommand implements VergeCommand {
  @Override
  public int run(Terminal terminal) throws IOException {
    terminal.print(mended(AutoComplete.bash("verge", Commands.parser(Commands.all()))));
    return 0;
  }

  /**
   * Leaves operands to the shell's own completion of files, which picocli turns off; its own would
   * expand a {@code $(...)} in a file's name. Choices are offered in lower case, as in the help.
   */
  private static String mended(String script) {
    String files =
        script.replace("compopt +o default", ":").replaceAll("positionals=\\$\\( compgen -f.*", "");
    return Pattern.compile("_args=\\(.*\\)")
        .matcher(files)
        .replaceAll(choices -> Matcher.quoteReplacement(choices.group().toLowerCase(Locale.ROOT)));
  }
}
