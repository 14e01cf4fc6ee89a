package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Modes and dense time on the command line, with the examples that the manual runs. */
class ModesCommandsTest extends CommandTest {
  private static final String LIGHT = "../examples/traffic-light/light.verge";
  private static final String GEARS = "../examples/transmission/gears.verge";

  @Test
  void theReportSaysTheDistanceInWords() {
    Outcome light = verge("check", LIGHT, "../examples/traffic-light/crossing.csv");
    assertThat(light.exit()).isEqualTo(1);
    assertThat(light.out()).contains("2 transitions from red; the next guard is 4 away");
    assertThat(verge("check", GEARS, "../examples/transmission/climb.csv").out())
        .contains("1 transition from mode 3; the next guard is 4.5 away");
  }

  @Test
  void jsonHasTheHopsOfResultsSeriesAndLiveEpisodes() throws IOException {
    String spec = file("m.verge", "modes m from s { a -> b when x >= 9 } require r: G m.b");
    String rows = "time,s,x\n0,a,5\n1,b,9\n";
    Outcome checked = verge("check", spec, file("log.csv", rows), "--json", "--series");
    assertThat(checked.json("requirements", "r", "hops").getAsDouble()).isEqualTo(-1);
    assertThat(checked.json("requirements", "r", "mode").getAsString()).isEqualTo("b");
    assertThat(checked.json("requirements", "r", "hops_series", 1).getAsDouble()).isZero();
    Outcome watched = piped(rows, "watch", spec, "--json");
    assertThat(at(watched.lines().getLast(), "episodes", 0, "hops").getAsDouble()).isEqualTo(-1);
    assertThat(at(watched.lines().getLast(), "episodes", 0, "robustness").getAsDouble())
        .isEqualTo(-4);
  }

  @Test
  void aModeThatTheAutomatonLacksIsRefusedWithItsLine() throws IOException {
    Outcome named =
        verge("check", LIGHT, file("a.csv", "time,colour,timer,button\n0,red,0,\n1,gren,0,\n"));
    assertThat(named.exit()).isEqualTo(2);
    assertThat(named.err()).containsPattern("\\b3\\b.*'gren'.*green");
    Outcome numbered =
        piped("time,speed,throttle,gear\n0,0,0,1\n1,0,0,1\n2,0,0,7\n", "watch", GEARS);
    assertThat(numbered.exit()).isEqualTo(2);
    assertThat(numbered.err()).containsPattern("\\b4\\b.*'7'");
  }

  @Test
  void aMachineCanWatchAMode() throws IOException {
    String spec =
        file(
            "m.verge",
            """
            modes m from s { a -> b }
            machine stuck { initial free  free -> in_b when m.b  in_b -> late after 2s  error late }
            """);
    Outcome outcome = verge("check", spec, file("log.csv", "time,s\n0,a\n1,b\n5,b\n"), "--json");
    assertThat(outcome.json("requirements", "stuck", "decided_at").getAsDouble()).isEqualTo(3);
  }

  @Test
  void explainKnowsModesAndDenseTime() throws IOException {
    assertThat(verge("explain", LIGHT).out()).contains("light.red");
    String spec = file("d.verge", "dense linear require r: G (x > 0 -> F x < 0)");
    assertThat(verge("explain", spec).out()).contains("in dense time");
  }

  @Test
  void watchSeesACrossingBetweenTwoRows() throws IOException {
    String spec = file("d.verge", "dense linear require r: G x != 0");
    Outcome outcome = piped("time,x\n0,-1\n1,3\n", "watch", spec, "--json");
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(at(outcome.lines().getLast(), "episodes", 0, "start").getAsDouble()).isEqualTo(0.25);
  }
}
