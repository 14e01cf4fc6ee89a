package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GenerateTest extends CommandTest {
  @Test
  void writesFilesNamedAfterTheSpecificationAndCanDoSoAgain() throws IOException {
    String spec = file("2nd try.verge", "require r: G (p -> F[0, 1s] q)");
    Path out = folder.resolve("out");
    verge("generate", spec, "--out", out.toString()).assertRefused("'r'", "--period");
    assertThat(out).doesNotExist();
    for (int run = 0; run < 2; run++) {
      Outcome outcome = verge("generate", spec, "--out", out.toString(), "--period", "10ms");
      assertThat(outcome.exit()).isZero();
      assertThat(outcome.out()).contains("spec_2nd_try_monitor is", "bytes");
    }
    assertThat(out.resolve("spec_2nd_try_monitor.h")).content().contains("spec_2nd_try_set_p");
    assertThat(out.resolve("verge/windows.h")).exists();
    assertThat(out.resolve("verge/automata.h")).doesNotExist();
  }

  @Test
  void keepsAFileThatItDidNotGenerate() throws IOException {
    String own = file("CMakeLists.txt", "project(mine)");
    verge("generate", "-f", "G p", "--out", folder.toString()).assertRefused("CMakeLists.txt");
    assertThat(folder).isDirectoryNotContaining("glob:**.c");
    assertThat(Path.of(own)).hasContent("project(mine)");
  }

  @Test
  void refusesBadOptions() {
    String out = folder.toString();
    verge("generate", "-f", "G p").assertRefused("--out");
    verge("generate", "-f", "G p", "--out", out, "--name", "a-b").assertRefused("'a-b'");
    verge("generate", "-f", "G p", "--out", out, "--period", "0").assertRefused("period");
    verge("generate", "-f", "G p", "--out", out, "--readings", "0").assertRefused("readings");
  }
}
