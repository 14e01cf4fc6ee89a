package dev.verge.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.cli.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of {@code verge watch} on the {@link Rows}, in a JVM of its own with a 64 MB heap.
 *
 * @param last the last line that it printed
 * @param heaps the bytes that were live in its heap, at even intervals
 */
record Soak(String last, List<Long> heaps) {
  private static final Path TOOLS = Path.of(System.getProperty("java.home"), "bin");
  private static final Pattern TOTAL = Pattern.compile("Total +\\d+ +(\\d+)");

  static Soak run(String name, long samples, int weighings)
      throws IOException, InterruptedException, URISyntaxException {
    Process watch =
        new ProcessBuilder(
                TOOLS.resolve("java").toString(),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-XX:+StartAttachListener",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "watch",
                Path.of(Soak.class.getResource(name + ".verge").toURI()).toString(),
                "--json",
                "--runs=2")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      CompletableFuture<String> last = CompletableFuture.supplyAsync(() -> lastLine(watch));
      List<Long> heaps = new ArrayList<>();
      try (OutputStream input = watch.getOutputStream()) {
        Rows rows = new Rows();
        for (int part = 0; part < weighings; part++) {
          rows.write(samples * part / weighings, samples * (part + 1) / weighings, samples, input);
          heaps.add(weigh(watch));
        }
      }
      assertThat(watch.waitFor()).as("exit code").isIn(0, 3, 4);
      System.out.printf("%s: %,d samples; live bytes %s%n", name, samples, heaps);
      return new Soak(last.join(), heaps);
    } finally {
      watch.destroyForcibly();
    }
  }

  private static String lastLine(Process watch) {
    BufferedReader output = watch.inputReader(StandardCharsets.UTF_8);
    try (Stream<String> lines = output.lines()) {
      return lines.reduce("", (earlier, later) -> later);
    }
  }

  /** The histogram follows a full collection. */
  private static long weigh(Process watch) throws IOException {
    Process command =
        new ProcessBuilder(
                TOOLS.resolve("jcmd").toString(), Long.toString(watch.pid()), "GC.class_histogram")
            .redirectErrorStream(true)
            .start();
    String histogram = new String(command.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Matcher total = TOTAL.matcher(histogram);
    assertThat(total.find()).as(histogram).isTrue();
    return Long.parseLong(total.group(1));
  }

  /** From the first half of the run to the second. Rows on their way in only add to a weighing. */
  long growth() {
    int half = heaps.size() / 2;
    return Collections.min(heaps.subList(half, heaps.size()))
        - Collections.min(heaps.subList(0, half));
  }

  /** The value of the first field in the last line whose name matches a pattern. */
  String field(String name) {
    Matcher field = Pattern.compile("\"" + name + "\": ?\"?([^,\"}]+)").matcher(last);
    assertThat(field.find()).as("%s in %s", name, last).isTrue();
    return field.group(1);
  }
}
