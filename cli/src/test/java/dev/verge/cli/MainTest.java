package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A newcomer's first tries. */
class MainTest extends CommandTest {
  @Test
  void helpIsACommandToo() {
    assertThat(verge("help")).isEqualTo(verge("--help"));
    assertThat(verge("help", "learn", "noise").out()).startsWith("Usage: verge learn noise");
  }

  @Test
  void anUnknownCommandGetsTheNearestOrAllOfThem() {
    verge("chek").assertRefused("no command 'chek'", "did you mean 'check'?");
    verge("acc.verge", "drive.csv").assertRefused("no command 'acc.verge'", "check, watch");
  }

  @Test
  void aFormulaInPlaceOfAFileIsRecognised() throws IOException {
    verge("check", "G x > 0", file("log.csv", "x\n1\n")).assertRefused("put -f before it");
  }

  @Test
  void completionKnowsEveryCommandAndItsOptions() {
    assertThat(verge("completion").out())
        .contains("_picocli_verge_learn_noise", "--time-unit", "\"svg\"", "-o default")
        .doesNotContain("+o default", "positionals=$( compgen -f");
  }
}
