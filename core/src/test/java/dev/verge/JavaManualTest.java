package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's programs print what it says they do. */
class JavaManualTest {
  @Test
  void theExamplesRun(@TempDir Path folder) throws Exception {
    String page = Files.readString(Path.of("../docs/java.md"));
    List<MatchResult> examples =
        Pattern.compile("```java\n(.*?)```\n\n```text\n(.*?)```", Pattern.DOTALL)
            .matcher(page)
            .results()
            .toList();
    String code =
        examples.stream()
            .map(example -> "{" + example.group(1) + "}")
            .collect(Collectors.joining());
    Path source =
        Files.writeString(
            folder.resolve("Example.java"),
            "import dev.verge.*; class Example { public static void main(String[] a) {"
                + code
                + "} }");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(examples).hasSize(2);
    assertThat(process.inputReader().lines().toList())
        .isEqualTo(examples.stream().flatMap(example -> example.group(2).lines()).toList());
  }
}
