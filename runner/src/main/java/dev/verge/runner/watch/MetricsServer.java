package dev.verge.runner.watch;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.verge.VergeException;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Serves a watch's {@link WatchMetrics} to Prometheus, on loopback. */
public final class MetricsServer implements AutoCloseable {
  private final Watcher watcher;
  private final HttpServer server;

  /** Port 0 picks a free one. */
  public MetricsServer(int port, Watcher watcher) throws IOException {
    this.watcher = watcher;
    if (port < 0 || port > 65_535) {
      throw new VergeException("--metrics takes a port from 0 to 65535");
    }
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    } catch (BindException e) {
      throw new VergeException("cannot serve metrics on port " + port + ": " + e.getMessage(), e);
    }
    server.createContext("/", this::answer);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.start();
    watcher.feed.trouble.note(
        "metrics are at http://localhost:" + server.getAddress().getPort() + "/metrics");
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      // A page in a browser could otherwise point a name of its own at this port.
      String host = String.valueOf(exchange.getRequestHeaders().getFirst("Host"));
      if (!host.matches("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?")) {
        exchange.sendResponseHeaders(403, -1);
      } else if (!exchange.getRequestURI().getPath().equals("/metrics")) {
        exchange.sendResponseHeaders(404, -1);
      } else if (!exchange.getRequestMethod().equals("GET")) {
        exchange.sendResponseHeaders(405, -1);
      } else if (watcher.runs.lock.tryLock(5, TimeUnit.SECONDS)) {
        send(exchange, gatherAndUnlock());
      } else {
        exchange.sendResponseHeaders(503, -1);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private MetricSnapshots gatherAndUnlock() {
    try {
      return WatchMetrics.of(watcher);
    } finally {
      watcher.runs.lock.unlock();
    }
  }

  private static void send(HttpExchange exchange, MetricSnapshots figures) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", PrometheusTextFormatWriter.CONTENT_TYPE);
    exchange.sendResponseHeaders(200, 0);
    PrometheusTextFormatWriter.create()
        .write(exchange.getResponseBody(), figures, EscapingScheme.UNDERSCORE_ESCAPING);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
