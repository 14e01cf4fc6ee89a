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

  private Outcome learn(String log, String options) {
    return verge(
        ("learn\nenvironment\n" + log + "\n" + options.replace(' ', '\n')).split("\n", -1));
  }

  @Test
  void aParameterIsACautiousQuantileInEachState() throws IOException {
    StringBuilder rows = new StringBuilder("level,grip\n,-7\n");
    for (int row = 0; row < 30; row++) {
      rows.append("80,%d\n0,%d\n,\n0,NaN\n".formatted(row, 129 - row));
    }
    String log = file("log.csv", rows.toString());
    String options = "--state level --parameter low=grip --parameter high=grip --quantile high=.95";
    assertThat(learn(log, options + " --period 1s").out())
        .containsSubsequence("s0 ", "low = 101 ", "of 30 readings", "high = 128 ")
        .containsSubsequence("s80 ", "low = 1 ", "high = 28 ");
    assertThat(learn(log, options + " --period 1s --bins 10,20").out())
        .containsSubsequence("from_10 ", "low = 0  # no readings", "high = 129 ", "from_20 ");
  }

  @Test
  void hiddenStatesGetTheReadingsOfTheirOwnSteps() throws IOException {
    StringBuilder rows = new StringBuilder("time,car,noise,grip\n");
    for (int row = 0; row < 80; row++) {
      boolean loud = row / 2 % 20 < 10 == (row % 2 == 0);
      rows.append(
          "%d,%d,%d,%s\n".formatted(row / 2, row % 2, (loud ? 50 : 0) + row % 3, loud ? 2 : 8));
    }
    String log = file("log.csv", rows.toString());
    assertThat(learn(log, "--state noise --key car --hidden 2 --parameter mu=grip").out())
        .containsSubsequence("s1 {", "mu = 8 ", "of 40 readings", "s2 {", "mu = 2 ");
  }

  @Test
  void anHourlyModelJudgesADriveThatHasOneReport() throws IOException {
    String hours = file("hours.csv", "level,grip\n0,0.8\n0,0.7\n80,0.2\n0,0.8\n");
    file("road.verge", learn(hours, "--state level --period 1h --parameter mu=grip").out());
    String spec = file("spec.verge", "import \"road.verge\"\nrequire r: G gap >= 10 / mu");
    StringBuilder rows = new StringBuilder("time,gap,level\n0,20,0\n");
    for (int second = 1; second < 60; second++) {
      rows.append(second).append(",20,\n");
    }
    assertThat(verge("check", spec, file("dry.csv", rows.toString())).out()).contains("PASS  r");
    assertThat(verge("check", spec, file("snow.csv", rows + "60,20,80\n")).out())
        .contains("FAIL  r");
    assertThat(verge("check", spec, file("stale.csv", rows + "7300,20,\n")).out())
        .contains("INCONCLUSIVE");
  }

  @Test
  void namesWhatIsWrongWithAParameter() throws IOException {
    String log = file("log.csv", "time,road,grip,note,blank\n0,dry,0.8,1,\n1,wet,0.5,odd,\n");
    learn(log, "--state road --parameter mu=grp").assertRefused("grp", "grip");
    learn(log, "--state road --parameter mu=note").assertRefused("log.csv:3", "odd");
    learn(log, "--state road --parameter mu=blank").assertRefused("blank");
    learn(log, "--state road --text --parameter mu=road").assertRefused("read as text");
    learn(log, "--state road --parameter road=grip").assertRefused("cannot be called");
    learn(log, "--state road --parameter wet=grip").assertRefused("cannot be called");
    learn(log, "--state road --parameter mu=grip --quantile mu=5").assertRefused("from 0 to 1");
    learn(log, "--state road --quantile mu=0.1").assertRefused("no --parameter");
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
