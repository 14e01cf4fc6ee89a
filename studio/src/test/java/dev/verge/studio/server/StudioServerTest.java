package dev.verge.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Talks to a server that the test starts, whose worker echoes, hangs or dies as it is asked to. */
class StudioServerTest {
  private static final List<String> ECHO = List.of(Echo.class.getName());

  @TempDir Path folder;
  private StudioServer studio;

  public static final class Echo {
    private Echo() {}

    public static void main(String[] arguments) throws IOException {
      WorkerProcess.serve(
          fields -> {
            if (fields.containsKey("die")) {
              Runtime.getRuntime().halt(1);
            }
            if (fields.containsKey("hang")) {
              Files.writeString(
                  Path.of(fields.get("folder"), "pid"), "" + ProcessHandle.current().pid());
              new CompletableFuture<>().join();
            }
            return new TreeMap<>(fields).toString().getBytes(UTF_8);
          });
    }
  }

  private void start(Duration work) throws IOException {
    studio =
        new StudioServer(0, folder, ECHO, WatchLines.none(), new RequestLimits(1000, 2000, work));
  }

  private void start() throws IOException {
    start(Duration.ofMinutes(1));
  }

  @AfterEach
  void stop() throws IOException {
    studio.close();
  }

  private String own() {
    return "127.0.0.1:" + studio.address().getPort();
  }

  private String token() {
    return studio.url().replaceAll(".*=", "");
  }

  private String send(String request, String body, String... headers) {
    return sendAsIs(
        request + (request.contains("?") ? "&" : "?") + "token=" + token(), body, headers);
  }

  /** The status, and then the body. */
  private String sendAsIs(String request, String body, String... headers) {
    try (Socket socket = new Socket(studio.address().getAddress(), studio.address().getPort())) {
      String head = Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining());
      String text =
          "%s HTTP/1.1\r\n%sConnection: close\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(request, head, body.length(), body);
      socket.getOutputStream().write(text.getBytes(UTF_8));
      String reply = new String(socket.getInputStream().readAllBytes(), UTF_8);
      return reply.substring(9, 13) + reply.substring(reply.indexOf("\r\n\r\n") + 4);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String post(String path, String body) {
    return send("POST " + path, body, "Host: " + own(), "Origin: http://" + own());
  }

  @Test
  void itListensOnLoopbackAndRefusesForeignHostsAndOrigins() throws IOException {
    start();
    int port = studio.address().getPort();
    assertThat(studio.address().getAddress().isLoopbackAddress()).isTrue();
    assertThat(send("GET /", "", "Host: " + own())).startsWith("200 <!doctype");
    assertThat(send("GET /", "", "Host: localhost:" + port)).startsWith("200");
    assertThat(send("GET /", "")).startsWith("403");
    for (String host :
        List.of("other.test:" + port, "localhost.other.test:" + port, "127.0.0.1:1", "localhost")) {
      assertThat(send("GET /", "", "Host: " + host)).as(host).startsWith("403");
    }
    for (String origin :
        List.of("http://other.test", "null", "http://127.0.0.1:1", "https://" + own())) {
      assertThat(send("POST /api/ask", "", "Host: " + own(), "Origin: " + origin))
          .as(origin)
          .startsWith("403");
    }
    assertThat(send("GET /api/live", "", "Host: " + own(), "Sec-Fetch-Site: cross-site"))
        .startsWith("403");
    assertThat(send("GET /../pom.xml", "", "Host: " + own())).startsWith("404");
    assertThatThrownBy(
            () -> new StudioServer(port, folder, ECHO, WatchLines.none(), RequestLimits.DEFAULTS))
        .hasMessageContaining("--port");
  }

  @Test
  void everyRequestNeedsTheTokenOfThisStart() throws IOException {
    start();
    String earlier = token();
    studio.close();
    start();
    for (String request :
        List.of(
            "GET /",
            "GET /api/examples",
            "GET /api/live",
            "POST /api/logs",
            "POST /api/ask",
            "POST /api/cancel")) {
      for (String query :
          List.of("", "?token=", "?token=" + earlier, "?token=" + token().substring(0, 47))) {
        assertThat(sendAsIs(request + query, "", "Host: " + own()))
            .startsWith("403 Open the whole address")
            .doesNotContain(token());
      }
      assertThat(send(request, "", "Host: " + own())).doesNotStartWith("403");
    }
  }

  @Test
  void theServerChoosesEveryPath() throws IOException {
    start();
    String id = post("/api/logs?name=..%2F..%2Fdrive.csv.gz", "time,x").substring(4);
    assertThat(post("/api/ask", "folder=%2F&example=..&log=" + id))
        .contains("folder=" + folder + ",", id + ".csv.gz")
        .doesNotContain("drive");
    assertThat(post("/api/ask", "log=" + folder.resolve("secret.csv"))).contains("gone");
    assertThat(post("/api/ask", "example=acc")).containsPattern("folder=.*examples/acc");
  }

  @Test
  void requestsOverTheLimitsAreRefusedAndOldLogsDeleted() throws IOException {
    start();
    assertThat(post("/api/logs?name=a.csv", "x".repeat(2001))).startsWith("413").contains("2000");
    assertThat(post("/api/ask", "x".repeat(1001))).startsWith("413").contains("1000");
    assertThat(post("/api/ask", "a=%zz")).startsWith("400");

    String id = post("/api/logs?name=a.csv", "x".repeat(2000)).substring(4);
    Path stored = Path.of(post("/api/ask", "log=" + id).replaceAll(".*log=|}", ""));
    assertThat(stored).hasSize(2000);
    IntStream.range(0, 16).forEach(unused -> post("/api/logs?name=b.csv", "x"));
    assertThat(stored).doesNotExist();
  }

  @Test
  void aCancelledJobEndsItsProcessAndTheNextJobIsAnswered() throws Exception {
    start();
    var slow = CompletableFuture.supplyAsync(() -> post("/api/ask", "job=slow&hang=1"));
    Path pid = folder.resolve("pid");
    while (!Files.exists(pid) || Files.size(pid) == 0) {
      assertThat(slow).isNotDone();
      Thread.sleep(20);
    }
    ProcessHandle worker = ProcessHandle.of(Long.parseLong(Files.readString(pid))).orElseThrow();
    post("/api/cancel", "job=slow");
    assertThat(slow.get()).contains("Cancelled");
    assertThat(worker.onExit()).succeedsWithin(Duration.ofSeconds(30));
    assertThat(post("/api/ask", "a=1")).contains("a=1");

    assertThat(post("/api/ask", "die=1")).contains("ended unexpectedly");
    assertThat(post("/api/ask", "a=2")).contains("a=2");
  }

  @Test
  void aJobIsStoppedAtTheLimitOfTime() throws IOException {
    start(Duration.ofSeconds(1));
    assertThat(post("/api/ask", "hang=1")).contains("limit of 1 s");
  }
}
