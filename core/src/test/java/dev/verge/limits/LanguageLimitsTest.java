package dev.verge.limits;

import static dev.verge.limits.Runs.output;
import static dev.verge.limits.Runs.repeat;
import static dev.verge.limits.Runs.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Loader;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.VergeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The stated limits of size, just under and just over. Those of nesting are in {@code resolve}. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LanguageLimitsTest {
  private static void assertRefused(String text, String cause) {
    assertThatThrownBy(() -> Specification.parse(text))
        .isInstanceOf(VergeException.class)
        .hasMessageMatching("(?s)specification:\\d+:\\d+: .*")
        .hasMessageContaining(cause);
  }

  @Test
  void theSizeOfAFile(@TempDir Path folder) throws IOException {
    String text = "require r: G x > 0 #";
    Path file =
        Files.writeString(folder.resolve("a.verge"), text + "-".repeat((4 << 20) - text.length()));
    assertThat(Specification.load(file).requirements()).containsExactly("r");
    Files.writeString(file, Files.readString(file) + "-");
    assertThatThrownBy(() -> Specification.load(file)).hasMessageContainingAll("a.verge", "4 MiB");
  }

  @Test
  void theDepthOfImports(@TempDir Path folder) throws IOException {
    for (int i = 0; i <= 500; i++) {
      Files.writeString(folder.resolve(i + ".verge"), "import \"" + (i + 1) + ".verge\"");
    }
    Files.writeString(folder.resolve("501.verge"), "require r: G x > 0");
    assertThat(Specification.load(folder.resolve("1.verge")).requirements()).containsExactly("r");
    assertThatThrownBy(() -> Specification.load(folder.resolve("0.verge")))
        .hasMessageContaining("500");
  }

  /** Each use of a is 1,000 parts: its name, its operator and 998 operands. */
  @Test
  void thePartsOfAFormulaAndOfASpecification() {
    String a = "let a = " + repeat(998, "p", " & ") + " ";
    assertThat(result(a + "require r: " + repeat(199, "a", " & "), 0).verdict())
        .isEqualTo(Verdict.VIOLATED);
    assertRefused(a + "require r: " + repeat(200, "a", " & "), "200000");
    assertThat(Specification.parse(a + repeat(2000, "require r#: a", " ")).requirements())
        .hasSize(2000);
    assertRefused(a + repeat(2001, "require r#: a", " "), "2000000");
  }

  @Test
  void aLengthOfTime() {
    assertThat(result("require r: F[0, 36 * 8766h] x > 0", 0, 1).verdict())
        .isEqualTo(Verdict.SATISFIED);
    assertRefused("require r: F[0, 37 * 8766h] x > 0", "36 years");
  }

  @Test
  void anExactNumber() {
    String power = "input x: rational require r: x * 2^16000 * 2^%d > 0";
    assertThat(result(power.formatted(383), 1).verdict()).isEqualTo(Verdict.SATISFIED);
    assertThatThrownBy(() -> result(power.formatted(383), 2))
        .isInstanceOf(VergeException.class)
        .hasMessageContaining("16384 bits");
    assertRefused("const k = 2^16384", "16384 bits");
  }

  @Test
  void anExactPower() {
    String power = "input x: rational require r: x^%1$d + 1 > x^%1$d";
    assertThat(result(power.formatted(64), 3).verdict()).isEqualTo(Verdict.SATISFIED);
    assertThat(result(power.formatted(65), 3).verdict()).isEqualTo(Verdict.VIOLATED);
  }

  @Test
  void theStatesOfAnEnvironment() {
    IntFunction<String> text =
        count ->
            "environment e { " + repeat(count, "s# when x == # { k = # }", " ") + " } output o = k";
    assertThat(output(text.apply(64), 63)).isEqualTo(63);
    assertRefused(text.apply(65), "64 states");
  }

  @Test
  void theHorizonOfARisk() {
    String text =
        "environment e { a b initial a a -> b 1e-6 } require r: G e.a output o = risk(r, %d) + x";
    assertThat(output(text.formatted(1_000_000), 0)).isBetween(0.632, 0.633);
    assertRefused(text.formatted(1_000_001), "1000000");
  }

  @Test
  void theArgumentsOfAnExtension() {
    Loader loader = new Loader().function("last", 255, arguments -> arguments[254]);
    Specification specification =
        loader.parse("s", "require r: last(" + repeat(255, "x + #", ", ") + ") == 255");
    assertThat(Runs.judge(specification, 1).requirement("r").verdict())
        .isEqualTo(Verdict.SATISFIED);
    assertThatThrownBy(() -> loader.function("more", 256, arguments -> 0))
        .hasMessageContaining("255");
  }

  @Test
  void operatorsThatRepeatAnOperandAtEveryLevel() {
    IntFunction<String> mixed =
        depth -> "require r: " + "p <-> q & (".repeat(depth) + "p" + ")".repeat(depth);
    assertThat(result(mixed.apply(15), 1).verdict()).isEqualTo(Verdict.SATISFIED);
    assertRefused(mixed.apply(16), "200000");
    assertThat(
            Specification.parse("require r: G[0, 1] (" + repeat(400, "p#", " <-> ") + ")").inputs())
        .hasSize(400);
    assertRefused("require r: " + repeat(450, "p#", " <-> "), "200000");
    assertRefused("dense hold require r: " + "(".repeat(40) + "p" + " W q)".repeat(40), "200000");
  }
}
