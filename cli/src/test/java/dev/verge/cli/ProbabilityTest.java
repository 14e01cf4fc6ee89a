package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProbabilityTest extends CommandTest {
  private String spec;
  private String log;

  @BeforeEach
  void files() throws IOException {
    spec =
        file(
            "gap.verge",
            "noise gap + normal(0, 1)\nrequire far: P>=0.9 (G (lane == \"left\" | gap >= 3))");
    log = file("drive.csv", "time,gap,lane\n0,19,=1+1\n1,3,\n2,,left\n3,NaN,\n");
  }

  @Test
  void checkSaysHowLikelyAndWhen() {
    assertThat(verge("check", spec, log).out())
        .contains("violated at 1 s", "Probability 0.5, calculated exactly", "Lost 0.5 at 1 s");
    Outcome sampled =
        verge("check", spec, log, "--json", "--no-exact", "--runs", "4000", "--interval", "wilson");
    assertThat(sampled.exit()).isEqualTo(1);
    assertThat(sampled.json("requirements", "far", "method").getAsString()).isEqualTo("fixed_size");
    assertThat(sampled.json("requirements", "far", "holds").getAsBoolean()).isFalse();
    assertThat(sampled.json("requirements", "far", "interval", 0).getAsDouble())
        .isCloseTo(0.48, within(0.03));
    assertThat(sampled.json("requirements", "far", "losses", 0, "start").getAsInt()).isEqualTo(1);
  }

  @Test
  void watchGivesTheProbabilityAtEachSample() throws IOException {
    Outcome watched = piped(Files.readString(Path.of(log)), "watch", spec, "--json", "--all");
    assertThat(
            watched.lines().stream()
                .map(line -> at(line, "probabilities", "far", "probability").getAsFloat()))
        .containsExactly(1f, 0.5f, 0.5f, 0.5f);
  }

  @Test
  void badSettingsAreRefused() {
    verge("check", spec, log, "--confidence", "99").assertRefused("between 0 and 1");
    verge("check", spec, log, "--runs", "0").assertRefused("number of runs");
    verge("check", spec, log, "--interval", "wilson").assertRefused("--runs");
    verge("lift", "-f", "G gap > 0", log).assertRefused("no 'noise' line");
  }

  @Test
  void liftedRunsCanBeCheckedOneByOne() throws IOException {
    String csv = verge("lift", spec, log, "--runs", "200").out();
    assertThat(csv).contains("\"'=1+1\"");
    Map<String, String> formats =
        Map.of(
            "runs.csv",
            csv,
            "runs.jsonl",
            verge("lift", spec, log, "--runs", "200", "--json").out());
    for (Map.Entry<String, String> format : formats.entrySet()) {
      Outcome checked =
          verge(
              "check",
              "-f",
              "G gap >= 3",
              file(format.getKey(), format.getValue()),
              "--key",
              "run",
              "--json");
      Map<String, Long> verdicts =
          checked.json("keys").getAsJsonObject().asMap().values().stream()
              .map(run -> at(run, "requirements", "formula", "verdict").getAsString())
              .collect(Collectors.groupingBy(verdict -> verdict, Collectors.counting()));
      assertThat(verdicts).containsOnlyKeys("violated", "unknown");
      // The reading of 3 is drawn for at two samples, so three runs in four fail.
      assertThat(verdicts.get("violated")).isBetween(125L, 175L);
    }
  }

  @Test
  void learnPrintsALineToPaste() throws IOException {
    Random random = new Random(1);
    String rows =
        IntStream.range(0, 500)
            .mapToObj(row -> row + "," + (row % 50) + "," + (row % 50 + random.nextGaussian()))
            .collect(Collectors.joining("\n", "time,Radar range,survey\n", "\n"));
    String pairs = file("pairs.csv", rows);
    assertThat(
            verge("learn", "noise", pairs, "--reading", "Radar range", "--truth", "survey").out())
        .contains("\nnoise `Radar range` + normal(");
    verge("learn", "noise", log, "--reading", "gap", "--truth", "gap")
        .assertRefused("different columns");
  }
}
