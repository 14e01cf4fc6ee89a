package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class LearnEnvironmentTest extends CommandTest {
  @Test
  void printsAModelThatRunsAsItIs() throws IOException {
    String log = file("log.csv", "level\n0\n0\n0\n80\n80\n0\n");
    Outcome learned =
        verge(
            "learn",
            "environment",
            log,
            "--state",
            "level",
            "--period",
            "1h",
            "--name",
            "road",
            "--names",
            "dry,snow");
    assertThat(learned.out()).contains("environment road every 1h", "dry -> snow 0.375");
    file("road.verge", learned.out());

    String spec =
        file("spec.verge", "import \"road.verge\"\nrequire r: G road.dry\noutput p = risk(r, 1h)");
    Outcome watched = piped("time,level\n0,0\n", "watch", spec, "--json", "--all");
    assertThat(watched.json("outputs", "p").getAsDouble()).isEqualTo(0.375);
  }

  @Test
  void learnsTextAndKeepsRunsApart() throws IOException {
    String log = file("log.csv", "time,car,Road type\n0,a,dry\n0,b,wet snow\n1,a,\n1,b,wet snow\n");
    Outcome learned =
        verge(
            "learn",
            "environment",
            log,
            "--state",
            "Road type",
            "--key",
            "car",
            "--smoothing",
            "0");
    assertThat(learned.out())
        .contains("from 2 steps", "`wet snow` when `Road type` == \"wet snow\"")
        .doesNotContain("->");
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    String log = file("log.csv", "time,grip\n0,0.1\n10,high\n");
    verge("learn", "environment", log, "--state", "grp").assertRefused("grp", "grip");
    verge("learn", "environment", log, "--state", "grip", "--bins", "1")
        .assertRefused("log.csv", "high");
    verge("learn", "environment", log, "--state", "grip", "--text", "--every", "1s")
        .assertRefused("one step apart");
    verge("learn", "environment", log, "--state", "grip", "--bins", "1", "--hidden", "2")
        .assertRefused("only one of");
    verge("learn", "environment", log, "--state", "grip").assertRefused("log.csv:3", "--text");
    assertThat(verge("learn", "environment", log, "--state", "grip", "--text").out())
        .contains("grip == \"0.1\"");
  }
}
