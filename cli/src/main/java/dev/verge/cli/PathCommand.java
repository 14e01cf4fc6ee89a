package dev.verge.cli;

import dev.verge.Specification;
import dev.verge.VergeException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code verge path}. The launcher builds the agent when it is asked for, and says where it is. */
@Command(description = "Print where the Java agent is, or the jar to compile extensions against.")
final class PathCommand implements VergeCommand {

  enum Jar {
    AGENT,
    CORE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(paramLabel = "JAR", description = "agent or core.")
  private Jar jar = Jar.CORE;

  @Override
  public int run(Terminal terminal) throws IOException, URISyntaxException {
    terminal.print((jar == Jar.CORE ? core() : agent()) + "\n");
    return 0;
  }

  private static Path core() throws URISyntaxException {
    return Path.of(Specification.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static Path agent() {
    String agent = System.getProperty("verge.agent");
    if (agent == null) {
      throw new VergeException(
          "only the launcher knows where the agent is: run 'verge path agent'");
    }
    return Path.of(agent);
  }
}
