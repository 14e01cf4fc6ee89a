package dev.verge.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.verge.Loader;
import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.Recording;
import dev.verge.logs.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Generated C against Java, on the conformance cases in the folder {@code -Dcases}. */
@EnabledIfSystemProperty(named = "cases", matches = ".+")
class ConformanceTest {
  private static final String FAILED = "failed";
  private static final String AGREED = "agreed";
  private static final String TRIMMED = "agreed, without the requirements that are refused";
  private static final Path CASES = Path.of(System.getProperty("cases", ""));

  @TempDir Path folder;

  @Test
  void everyCoveredCaseAgrees() throws IOException {
    List<JsonObject> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(CASES)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".jsonl")).sorted().toList()) {
        Files.readAllLines(file)
            .forEach(line -> cases.add(JsonParser.parseString(line).getAsJsonObject()));
      }
    }
    Workshop workshop = new Workshop(folder);
    Map<String, Long> outcomes =
        cases.parallelStream()
            .map(
                each -> {
                  try {
                    return outcome(each, workshop);
                  } catch (IOException | RuntimeException | AssertionError e) {
                    return FAILED + " " + each.get("id") + ": " + e;
                  }
                })
            .collect(Collectors.groupingBy(each -> each, TreeMap::new, Collectors.counting()));
    outcomes.forEach((outcome, count) -> System.out.println(count + " " + outcome));
    assertThat(outcomes.keySet()).noneMatch(outcome -> outcome.startsWith(FAILED));
    assertThat(outcomes.get(AGREED)).isGreaterThan(cases.size() / 2);
  }

  private String outcome(JsonObject each, Workshop workshop) throws IOException {
    if (each.has("error")) {
      return "are about an error message";
    }
    Path home = Files.createTempDirectory(folder, "case");
    if (each.has("files")) {
      for (var file : each.getAsJsonObject("files").entrySet()) {
        Files.writeString(home.resolve(file.getKey()), file.getValue().getAsString());
      }
    }
    Path log =
        each.has("log_file")
            ? CASES.resolve(each.get("log_file").getAsString())
            : Files.writeString(
                home.resolve(each.has("log_name") ? each.get("log_name").getAsString() : "log.csv"),
                each.get("log").getAsString());
    Loader loader = new Loader();
    Logs.types(log).forEach(loader::assume);
    LogOptions options = LogOptions.defaults();
    List<String> words =
        each.has("options")
            ? each.getAsJsonArray("options").asList().stream()
                .map(word -> word.getAsString())
                .toList()
            : List.of();
    if (words.contains("--set")) {
      String[] setting = words.get(words.indexOf("--set") + 1).split("=", 2);
      loader.set(setting[0], setting[1]);
    } else if (words.contains("--period")) {
      String period = words.get(words.indexOf("--period") + 1);
      options = options.withPeriod(Long.parseLong(period.replace("ms", "")) * 1_000_000);
    } else if (words.contains("--key")) {
      options = options.withKey(words.get(words.indexOf("--key") + 1));
    }
    String text = each.get("spec").getAsString();
    return compare(workshop, loader, home.resolve("spec.verge"), text, log, options);
  }

  private static String compare(
      Workshop workshop, Loader loader, Path file, String text, Path log, LogOptions options)
      throws IOException {
    Specification specification = loader.load(Files.writeString(file, text));
    if (specification.inputs().stream()
        .anyMatch(input -> input.source() instanceof Signal.Reports)) {
      return "read context reports, which the caller of C supplies";
    }
    Log samples;
    try (Recording recording = Logs.open(log, Request.of(specification, options))) {
      samples = recording.next().samples();
    }
    long[] times = samples.times();
    long period =
        IntStream.range(1, times.length)
            .mapToLong(row -> times[row] - times[row - 1])
            .min()
            .orElse(Dice.PERIOD);
    // A sample at the same instant as the last is judged a nanosecond later, which takes more room.
    Settings settings =
        new Settings("m", OptionalLong.of(period > 0 ? period : 1_000_000), OptionalInt.empty());
    GeneratedC code;
    try {
      code = GeneratedC.of(specification, settings);
    } catch (VergeException refusal) {
      String message = refusal.getMessage();
      assertThat(message).contains("generated C does not cover");
      if (message.startsWith("the requirement '") && specification.requirements().size() > 1) {
        String name = message.split("'", 3)[1];
        String rest = text.replaceFirst("(?m)^require " + name + "\\b.*$", "");
        return compare(workshop, loader, file, rest, log, options)
            .replaceFirst("^" + AGREED + "$", TRIMMED);
      }
      return "refused: " + message.replaceFirst(".*does not cover ('.*' here: )?", "");
    }
    Path built = workshop.build(code);
    Agreement.check(specification, built, samples, false);
    Agreement.check(specification, built, samples, true);
    return AGREED;
  }
}
