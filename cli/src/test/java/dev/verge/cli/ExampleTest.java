package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The cruise-control example that the README runs. */
class ExampleTest extends CommandTest {
  private static final String ACC = "../examples/acc/";

  private static Outcome check(String road) {
    return verge("check", ACC + "acc.verge", ACC + "drive.csv", "--json", "--context", ACC + road);
  }

  private static Outcome watch(String road) throws IOException {
    String drive = Files.readString(Path.of(ACC + "drive.csv"));
    return piped(drive, "watch", ACC + "acc.verge", "--json", "--context", ACC + road);
  }

  @Test
  void aDryRoadRaisesNothing() throws IOException {
    assertThat(check("dry.csv").exit()).isZero();
    assertThat(watch("dry.csv").out()).contains("keeps_distance").doesNotContain("slow_down");
  }

  @Test
  void theParquetCopyThatTheLauncherRehearsesHasTheSameRows() {
    Outcome copy =
        verge(
            "check",
            ACC + "acc.verge",
            "../launcher/drive.parquet",
            "--json",
            "--context",
            ACC + "snow.csv");
    assertThat(copy.json("requirements")).isEqualTo(check("snow.csv").json("requirements"));
  }

  @Test
  void onSnowBothCommandsFindTheSameEpisodesAndEachRaisesTheAction() throws IOException {
    Outcome recorded = check("snow.csv");
    List<JsonElement> episodes =
        recorded.json("requirements", "keeps_distance", "episodes").getAsJsonArray().asList();
    List<JsonElement> lines = watch("snow.csv").lines();

    assertThat(episodes).hasSize(2);
    assertThat(recorded.json("surprises").getAsJsonArray()).isEmpty();
    assertThat(lines)
        .filteredOn(line -> line.toString().contains("slow_down"))
        .map(line -> at(line, "time"))
        .isEqualTo(episodes.stream().map(episode -> at(episode, "start")).toList());
    assertThat(lines)
        .map(line -> at(line, "episodes"))
        .filteredOn(list -> list != null && !at(list, 0, "end").isJsonNull())
        .map(list -> extent(at(list, 0)))
        .isEqualTo(episodes.stream().map(ExampleTest::extent).toList());
  }

  private static List<JsonElement> extent(JsonElement episode) {
    return List.of(at(episode, "start"), at(episode, "end"), at(episode, "robustness"));
  }
}
