package dev.verge.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.verge.VergeException;
import dev.verge.studio.ExampleMenu;
import dev.verge.studio.StandalonePage;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The studio's server, on loopback. */
public final class StudioServer implements AutoCloseable {
  private static final String JSON = "application/json";

  private final HttpServer server;
  private final OriginGuard guard;
  private final Path folder;
  private final WatchLines feed;
  private final RequestLimits limits;
  private final Path scratch;
  private final ExampleMenu examples;
  private final Uploads uploads;
  private final WorkerQueue jobs;

  /**
   * Starts it.
   *
   * @param port 0 for any that is free
   * @param folder the only one from which specifications may read files
   * @param worker the main class of the {@link WorkerProcess}, and its arguments. It gets a
   *     question's fields, of which {@code folder}, {@code log}, {@code context} and {@code dbc}
   *     are paths that the server has chosen
   */
  public StudioServer(
      int port, Path folder, List<String> worker, WatchLines feed, RequestLimits limits)
      throws IOException {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (BindException e) {
      throw new VergeException(
          "cannot listen on port " + port + ": " + e.getMessage() + ". Choose another with --port",
          e);
    }
    this.folder = folder.toAbsolutePath();
    this.feed = feed;
    this.limits = limits;
    guard = new OriginGuard(address().getPort());
    scratch = Files.createTempDirectory("verge-studio-");
    examples = new ExampleMenu(scratch.resolve("examples"));
    uploads = new Uploads(scratch, limits.upload());
    jobs = new WorkerQueue(worker, limits.work());
    server.setExecutor(task -> Thread.ofPlatform().daemon().start(task));
    server.createContext("/", this::handle);
    server.start();
  }

  public InetSocketAddress address() {
    return server.getAddress();
  }

  /** The address to open. Its token admits whoever has it. */
  public String url() {
    return "http://127.0.0.1:" + address().getPort() + "/?token=" + guard.token;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        Map<String, String> query =
            fields(Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""));
        guard.check(exchange, query.getOrDefault("token", ""));
        route(exchange, query);
      } catch (RequestRefusal refusal) {
        byte[] cause = String.valueOf(refusal.getMessage()).getBytes(UTF_8);
        send(exchange, refusal.status, "text/plain", cause);
      }
    }
  }

  private void route(HttpExchange exchange, Map<String, String> query)
      throws IOException, RequestRefusal {
    switch (exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath()) {
      case "GET /" -> send(exchange, 200, "text/html", StandalonePage.studio());
      case "GET /api/examples" -> send(exchange, 200, JSON, examples.menu());
      case "GET /api/live" -> {
        String since = query.getOrDefault("since", "");
        send(
            exchange,
            200,
            JSON,
            feed.since(since.matches("\\d{1,18}") ? Long.parseLong(since) : 0));
      }
      case "POST /api/logs" -> {
        String id = uploads.add(query.getOrDefault("name", ""), exchange.getRequestBody());
        send(exchange, 200, "text/plain", id.getBytes(UTF_8));
      }
      case "POST /api/ask" -> send(exchange, 200, JSON, ask(form(exchange)));
      case "POST /api/cancel" -> {
        jobs.cancel(form(exchange).getOrDefault("job", ""));
        send(exchange, 200, JSON, "{}".getBytes(UTF_8));
      }
      default -> throw new RequestRefusal(404, "there is no such page");
    }
  }

  private byte[] ask(Map<String, String> fields) throws IOException, RequestRefusal {
    for (String role : List.of("log", "context", "dbc")) {
      String ids = fields.remove(role);
      if (ids != null) {
        List<Optional<Path>> files = ids.lines().map(uploads::find).toList();
        if (files.contains(Optional.empty())) {
          return WorkerQueue.error("gone");
        }
        fields.put(
            role,
            files.stream()
                .map(file -> file.orElseThrow().toString())
                .collect(Collectors.joining("\n")));
      }
    }
    Path confined = examples.folder(fields.getOrDefault("example", "")).orElse(folder);
    fields.put("folder", confined.toString());
    return jobs.run(fields.getOrDefault("job", UUID.randomUUID().toString()), fields);
  }

  private Map<String, String> form(HttpExchange exchange) throws IOException, RequestRefusal {
    byte[] body = exchange.getRequestBody().readNBytes(limits.form() + 1);
    if (body.length > limits.form()) {
      throw new RequestRefusal(
          413, "the specification is larger than the limit of " + limits.form() + " bytes");
    }
    return fields(new String(body, UTF_8));
  }

  private static Map<String, String> fields(String encoded) throws RequestRefusal {
    Map<String, String> fields = new HashMap<>();
    try {
      for (String field : encoded.split("&", -1)) {
        String[] parts = field.split("=", 2);
        if (parts.length == 2) {
          fields.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
        }
      }
    } catch (IllegalArgumentException e) {
      throw new RequestRefusal(400, "the request is not a well-formed form");
    }
    return fields;
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", type + "; charset=utf-8");
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Content-Security-Policy", "frame-ancestors 'none'");
    headers.set("Cache-Control", "no-store");
    boolean headOnly = exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, headOnly ? -1 : body.length);
    if (!headOnly) {
      exchange.getResponseBody().write(body);
    }
  }

  /** Stops the server and its worker, and deletes the logs that were sent. */
  @Override
  public void close() throws IOException {
    server.stop(0);
    jobs.close();
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }
}
