package dev.verge.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Specification;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;

/** From text to a monitor that is ready to step. */
final class MonitorStarts {
  private MonitorStarts() {}

  static void register(Workloads all) {
    // The 55 Dwyer patterns, in ms.
    Jmh.Task patterns = all.task(1, () -> start(resource("patterns.verge")));
    all.put("translate", () -> patterns.nanos() / 1e6);
    // As one requirement, over the same as thirty.
    all.ratio(
        "conjunction",
        all.task(1, () -> responses(i -> i == 0 ? "require all: " : "& ")),
        all.task(1, () -> responses(i -> "require r" + i + ": ")));
  }

  /** Thirty response patterns over sixty signals. */
  private static Callable<?> responses(IntFunction<String> lead) {
    return start(
        VariedCase.lines(30, i -> lead.apply(i) + "G (ask" + i + " -> F answer" + i + ")"));
  }

  private static Callable<?> start(String text) {
    return () -> Specification.parse(text).newMonitor();
  }

  static String resource(String name) throws IOException {
    try (InputStream in = MonitorStarts.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    }
  }
}
