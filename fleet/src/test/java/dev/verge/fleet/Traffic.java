package dev.verge.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Seeded drives of many cars on roads whose grip changes, and the test that they were judged right.
 */
public final class Traffic {
  public static final String SPECIFICATION =
      """
      input grip from context "grip" at segment
      input segment: int
      require keeps_distance: G gap >= 0.5 * speed / grip
      require slows_down: G (speed > 27 -> F[0, 1s] speed < 25)
      require smooth: G (speed > 29 -> H[0, 500ms] speed > 22)
      on violated(keeps_distance): brake(speed)
      """;

  private static final int SEGMENTS = 5;

  /** By step, and in each step by car. */
  public final List<Row> rows = new ArrayList<>();

  public final List<String> reports = new ArrayList<>();

  /** A car's message. */
  public record Row(String car, int step, String json) {}

  /** Steps are 100 ms apart. */
  public Traffic(int cars, int steps, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int step = 0; step < steps; step++) {
      String time = BigDecimal.valueOf(step, 1).toPlainString();
      for (int segment = 0; segment < SEGMENTS && step % 15 == 0; segment++) {
        reports.add(
            "{\"location\":\"%d\",\"tag\":\"grip\",\"time\":%s,\"value\":0.%d}"
                .formatted(segment, time, random.nextInt(5, 10)));
      }
      for (int car = 0; car < cars; car++) {
        double speed = 23 + 6 * Math.sin(car + step / (4.0 + car % 7)) + random.nextDouble();
        double gap = 30 + car % 9 + 14 * Math.sin(2 * car + step / 9.0);
        String json =
            "{\"car\":\"car-%d\",\"time\":%s,\"speed\":%s,\"gap\":%s,\"segment\":%d}"
                .formatted(car, time, round(speed), round(gap), (car + step / 20) % SEGMENTS);
        rows.add(new Row("car-" + car, step, json));
      }
    }
  }

  private static double round(double value) {
    return Math.round(100 * value) / 100.0;
  }

  /** Writes it all out, and returns what {@code check --key} says of each car. */
  public JsonObject check(Path folder) throws Exception {
    Path log = Files.write(folder.resolve("cars.jsonl"), rows.stream().map(Row::json).toList());
    Path roads = Files.write(folder.resolve("roads.jsonl"), reports);
    Command check =
        Command.run("check", specification(folder), log, "--key car --json --context", roads);
    assertThat(check.exit()).as(check.err()).isEqualTo(1);
    return Command.json(check.out()).getAsJsonObject("keys");
  }

  public static Path specification(Path folder) throws IOException {
    return Files.writeString(folder.resolve("cars.verge"), SPECIFICATION);
  }

  /**
   * Requires that the lines start and end each of the check's episodes once and in order, and end
   * each run once with its verdicts. Returns how many episodes that is.
   */
  public static int compare(List<JsonObject> lines, JsonObject checked) {
    Map<String, List<JsonObject>> byCar =
        lines.stream()
            .filter(line -> !line.has("notice"))
            .collect(
                Collectors.groupingBy(line -> String.valueOf(line.get("key")).replace("\"", "")));
    assertThat(byCar.keySet()).isEqualTo(checked.keySet());
    int episodes = 0;
    for (Map.Entry<String, List<JsonObject>> car : byCar.entrySet()) {
      List<JsonObject> own = car.getValue();
      JsonObject expected = checked.getAsJsonObject(car.getKey());
      assertThat(own).as(car.getKey()).doesNotHaveDuplicates();
      assertThat(own).filteredOn(line -> line.has("ended")).containsExactly(own.getLast());
      JsonObject report = own.getLast().getAsJsonObject("report");
      same(report, expected, "samples", "start", "end", "outcome");
      for (var requirement : expected.getAsJsonObject("requirements").entrySet()) {
        JsonObject result = requirement.getValue().getAsJsonObject();
        String name = requirement.getKey();
        same(
            report.getAsJsonObject("requirements").getAsJsonObject(name),
            result,
            "verdict",
            "decided_at");
        episodes += compare(episodes(own, name), result.getAsJsonArray("episodes"), car.getKey());
      }
    }
    return episodes;
  }

  private static int compare(List<JsonObject> told, JsonArray expected, String car) {
    assertThat(told).as("starts and ends of episodes of %s", car).hasSize(2 * expected.size());
    for (int index = 0; index < expected.size(); index++) {
      JsonObject episode = expected.get(index).getAsJsonObject();
      JsonObject end = told.get(2 * index + 1);
      same(told.get(2 * index), episode, "start");
      same(end, episode, "start", "end");
      // A live monitor has no robustness for a formula that looks ahead.
      if (!end.get("requirement").getAsString().equals("slows_down")) {
        same(end, episode, "robustness");
      }
    }
    return expected.size();
  }

  private static List<JsonObject> episodes(List<JsonObject> lines, String requirement) {
    return lines.stream()
        .filter(line -> line.has("episodes"))
        .flatMap(line -> line.getAsJsonArray("episodes").asList().stream())
        .map(JsonElement::getAsJsonObject)
        .filter(episode -> episode.get("requirement").getAsString().equals(requirement))
        .toList();
  }

  private static void same(JsonObject actual, JsonObject expected, String... fields) {
    for (String field : fields) {
      assertThat(actual.get(field))
          .as("%s of %s", field, actual)
          .isNotNull()
          .isEqualTo(expected.get(field));
    }
  }
}
