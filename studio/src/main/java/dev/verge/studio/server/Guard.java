package dev.verge.studio.server;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Keeps other sites' pages out: those that call the server, and those that rebind a name to it. */
final class Guard {
  private final Set<String> hosts = new HashSet<>();

  Guard(int port) {
    for (String name : List.of("127.0.0.1", "localhost")) {
      hosts.add(name + ":" + port);
      if (port == 80) {
        hosts.add(name);
      }
    }
  }

  void check(HttpExchange exchange) throws Refusal {
    Headers headers = exchange.getRequestHeaders();
    List<String> host = headers.getOrDefault("Host", List.of());
    if (host.size() != 1 || !hosts.contains(host.getFirst().toLowerCase(Locale.ROOT))) {
      throw new Refusal(403, "the Host header does not name this server on loopback");
    }
    String own = "http://" + host.getFirst();
    if (!headers.getOrDefault("Origin", List.of()).stream().allMatch(own::equalsIgnoreCase)) {
      throw new Refusal(403, "the request comes from another site");
    }
    // A browser sends no Origin with a script or an image. Following a link to the page is fine.
    List<String> site = headers.getOrDefault("Sec-Fetch-Site", List.of());
    if (!List.of("same-origin", "none").containsAll(site)
        && !"/".equals(exchange.getRequestURI().getPath())) {
      throw new Refusal(403, "the request comes from another site");
    }
  }
}
