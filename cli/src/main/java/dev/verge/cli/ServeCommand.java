package dev.verge.cli;

import dev.verge.VergeException;
import dev.verge.studio.server.RequestLimits;
import dev.verge.studio.server.StudioServer;
import dev.verge.studio.server.WatchLines;
import dev.verge.studio.server.WorkerProcess;
import dev.verge.studio.view.CheckSettings;
import dev.verge.studio.view.StudioRequest;
import dev.verge.studio.view.StudioRequestHandler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code verge serve}. Its {@link #main} is that of the studio's worker process. */
@Command(
    description = "Open the studio: edit a specification in a browser, and see it judge a log.",
    sortOptions = false,
    footer =
        "%nIt listens on loopback only, and needs the token in the address that it prints.%n"
            + "Specifications can read no file outside the present folder.")
final class ServeCommand implements VergeCommand {

  @Option(names = "--port", paramLabel = "N", description = "Default: 7878. With 0, any free port.")
  private int port = 7878;

  @Option(
      names = "--follow",
      description = "Show what 'verge watch --json' writes to this command's standard input.")
  private boolean follow;

  @Option(names = "--msg-path", paramLabel = "FOLDER", description = "As for 'verge check'.")
  private List<Path> messagePaths = new ArrayList<>();

  @Option(names = "--extension", paramLabel = "JAR", description = "As for 'verge check'.")
  private List<Path> extensions = new ArrayList<>();

  @Override
  public int run(Terminal terminal) throws IOException {
    if (port < 0 || port > 65_535) {
      throw new VergeException("--port must be from 0 to 65535");
    }
    // Options that name files are given here, and never by a page.
    List<String> worker = new ArrayList<>(List.of(ServeCommand.class.getName()));
    messagePaths.forEach(folder -> worker.add("--msg-path=" + folder));
    extensions.forEach(jar -> worker.add("--extension=" + jar));
    WatchLines feed = follow ? WatchLines.of(terminal.in()) : WatchLines.none();
    try (StudioServer studio =
        new StudioServer(port, Path.of(""), worker, feed, RequestLimits.DEFAULTS)) {
      terminal.print("The studio is at " + studio.url() + " (Ctrl-C stops it)\n");
      new CountDownLatch(1).await();
    } catch (InterruptedException stopped) {
      // That is how it is meant to end.
    }
    return 0;
  }

  public static void main(String[] arguments) throws IOException {
    StudioRequestHandler handler = new StudioRequestHandler();
    Function<List<String>, CheckSettings> parser =
        words ->
            StudioArguments.parse(Stream.concat(Stream.of(arguments), words.stream()).toList());
    WorkerProcess.serve(
        fields -> handler.answer(new StudioRequest(fields, parser), Main::describe));
  }
}
