package dev.verge.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Log;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.lang.text.NameSuggestions;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.TerminalStyle;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Picks the command, runs it, and turns whatever goes wrong into one message and exit code 2. */
public final class Main {
  /** For these, another processor starts the engines up while this one reads the options. */
  private static final Set<String> COMPILING = Set.of("check", "watch", "mine", "test");

  private static final String WARM_UP = "require r: G[0,2] (x > 1 -> F[0,1] y > 1)";

  private static volatile int secondsToFinish = 2;

  private Main() {}

  public static void main(String[] arguments) {
    CountDownLatch finished = new CountDownLatch(1);
    Thread command = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(command, finished)));
    int code = run(Terminal.system(), arguments);
    finished.countDown();
    System.exit(code);
  }

  /** For a command that has more to put away than others when it is interrupted. */
  static void allowOnInterrupt(int seconds) {
    secondsToFinish = seconds;
  }

  /** On Ctrl-C or SIGTERM, the command's thread is interrupted and has a moment to finish. */
  private static void interrupt(Thread command, CountDownLatch finished) {
    if (finished.getCount() > 0) {
      command.interrupt(); // else it is in System.exit, where it may wait for the class cache
    }
    try {
      if (!finished.await(secondsToFinish, TimeUnit.SECONDS)) {
        sayInterrupted();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** On a thread of its own, since standard error may be a pipe that nobody reads. */
  private static void sayInterrupted() throws InterruptedException {
    Thread.ofPlatform().daemon().start(() -> System.err.println("verge: interrupted")).join(500);
  }

  /** Runs a command line, and returns its exit code. */
  public static int run(Terminal terminal, String... arguments) {
    try {
      int code = dispatch(terminal, arguments);
      terminal.out().flush();
      return code;
    } catch (Exception | Error failure) {
      terminal.err().println("verge: " + TerminalStyle.harmlessLines(describe(failure)));
      if (System.getenv("VERGE_DEBUG") != null) {
        failure.printStackTrace(terminal.err());
      }
      return Status.ERROR.exitCode();
    }
  }

  private static int dispatch(Terminal terminal, String[] arguments) throws Exception {
    Map<String, Supplier<Object>> commands = Commands.all();
    String first = arguments.length > 0 ? arguments[0] : "-";
    if (commands.containsKey(first)) {
      commands.keySet().retainAll(Set.of(first));
    } else if (first.equals("help")) {
      String[] asked = Arrays.copyOfRange(arguments, 1, arguments.length + 1);
      asked[asked.length - 1] = "--help";
      return dispatch(terminal, asked);
    } else if (!first.startsWith("-")) {
      throw new VergeException(
          "there is no command '"
              + first
              + "'"
              + NameSuggestions.suggestionOrChoices(first, commands.keySet()));
    }
    Thread compiler = Thread.ofPlatform().daemon().unstarted(Main::warmUp);
    if (commands.size() == 1 && COMPILING.containsAll(commands.keySet())) {
      compiler.start();
    }
    PrintWriter err = new PrintWriter(terminal.err(), true, UTF_8);
    ParseResult parsed = Commands.parser(commands).setErr(err).parseArgs(arguments);
    compiler.join(); // two threads that initialise the same classes could deadlock
    Thread.ofPlatform().daemon().start(Main::prepareExit);
    while (parsed.hasSubcommand() && !parsed.isUsageHelpRequested()) {
      parsed = parsed.subcommand();
    }
    if (parsed.isVersionHelpRequested()) {
      terminal.print("Verge " + version() + "\n");
      return 0;
    }
    CommandSpec chosen = parsed.commandSpec();
    if (!parsed.isUsageHelpRequested() && chosen.userObject() instanceof VergeCommand command) {
      return command.run(terminal);
    }
    if (parsed.isUsageHelpRequested()) {
      Ansi ansi = terminal.style().colour() ? Ansi.ON : Ansi.OFF;
      terminal.print(chosen.commandLine().getUsageMessage(ansi));
      return 0;
    }
    chosen.commandLine().usage(err, Ansi.OFF);
    return Status.ERROR.exitCode();
  }

  static String version() {
    return Objects.requireNonNullElse(
        Main.class.getPackage().getImplementationVersion(), "(not packaged)");
  }

  private static void warmUp() {
    double[] values = {0, 2, 0};
    Specification.parse(WARM_UP)
        .check(Log.of(new long[] {0, 1, 3_000_000_000L}).with("x", values).with("y", values));
  }

  /** {@link System#exit} asks for a logger, and the first search for one opens every jar. */
  private static void prepareExit() {
    var unused = System.getLogger(Runtime.class.getName()).isLoggable(System.Logger.Level.DEBUG);
  }

  static String describe(Throwable failure) {
    if (failure instanceof InterruptedException || Thread.interrupted()) {
      return "interrupted";
    }
    return switch (failure) {
      case VergeException e -> String.valueOf(e.getMessage());
      case ParameterException e -> e.getMessage() + advice(e);
      case OutOfMemoryError e -> "out of memory. VERGE_OPTS=-Xmx16g, for example, allows more";
      default -> "a fault in Verge itself (VERGE_DEBUG=1 shows where): " + failure;
    };
  }

  private static String advice(ParameterException mistake) {
    if (mistake instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      return ". Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
    }
    return ". See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
  }
}
