package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Machines on the command line, with the examples that the manual runs. */
class MachineCommandsTest extends CommandTest {
  private static final String RESPONSE = "../examples/response/";
  private static final String WATCHDOG = "../examples/watchdog/";

  @Test
  void aLateResponseIsViolatedBetweenTwoRows() throws IOException {
    String spec = RESPONSE + "response.verge";
    Outcome checked = verge("check", spec, RESPONSE + "late.csv", "--json");
    assertThat(checked.exit()).isEqualTo(1);
    assertThat(checked.json("requirements", "responds", "decided_at").getAsDouble()).isEqualTo(2.5);
    assertThat(verge("check", spec, RESPONSE + "late.csv").out()).contains("error state 'late'");

    Outcome watched =
        piped(Files.readString(Path.of(RESPONSE + "late.csv")), "watch", spec, "--json");
    assertThat(at(watched.lines().getLast(), "actions", 0, "name").getAsString())
        .isEqualTo("report_timeout");
    assertThat(watched.err() + checked.err()).doesNotContain("warning");
  }

  @Test
  void aWatchdogLeavesADeadlineOpen() throws IOException {
    String spec = WATCHDOG + "watchdog.verge";
    assertThat(verge("check", spec, WATCHDOG + "beats.csv").exit()).isEqualTo(1);
    String steady = file("steady.csv", "time,heartbeat\n0,1\n0.2,1\n");
    assertThat(verge("check", spec, steady).exit()).isEqualTo(3);
    assertThat(verge("check", spec, steady, "--allow-open").exit()).isZero();
  }

  @Test
  void explainDescribesAndDrawsTheChart() throws IOException {
    String spec =
        file(
            "m.verge",
            """
            machine m {
              state `<on>` { region { initial a } region { initial b } entry { raise e after 1s } }
              initial off
              off -> `<on>` when x > 0
              `<on>` -> bad when e
              error bad
            }
            """);
    assertThat(verge("explain", spec).out()).contains("must not enter bad", "with 5 states");
    assertThat(verge("explain", spec, "--stage", "monitor").out())
        .contains(
            "0 [label=\"off\"]",
            "0 -> 1 [label=\"when (x > 0)\"]",
            "1 [label=\"<on> entry { raise e after 1s }\"]",
            "[label=\"<on> / b\"]",
            "[label=\"bad\", peripheries=2]");
    assertThat(verge("explain", spec, "--stage", "monitor", "--format", "svg").out())
        .contains("&lt;on&gt; / a", ">initial<");
    verge("explain", spec, "m", "--stage", "buchi").assertRefused("'m' is a machine");
    verge("explain", spec, "m", "--stage", "monitor", "--format", "hoa").assertRefused("HOA");
  }

  @Test
  void warningsGoOnceToStandardError() throws IOException {
    String spec = file("m.verge", "machine m {\n initial a\n a -> a when x > 0\n state b\n}");
    String log = file("log.trace", "x = 1\n");
    Outcome outcome = verge("check", spec, log, file("other.trace", "x = 1.5\n"), "--json");
    assertThat(outcome.exit()).isZero();
    assertThat(outcome.err())
        .isEqualTo("warning: %s:4:8: the state 'b' of 'm' is unreachable%n", spec);
  }
}
