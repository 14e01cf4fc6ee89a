package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Extension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** Builds the example of the manual's page, from the page's text, and runs it. */
class ExtendingTest extends CommandTest {
  private static String block(String language) throws IOException {
    String page = Files.readString(Path.of("../docs/extending.md"));
    Matcher block =
        Pattern.compile("```" + language + " file=\\S+\n(.*?)```", Pattern.DOTALL).matcher(page);
    assertThat(block.find()).isTrue();
    return block.group(1);
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private String jar(String service) throws IOException {
    String classes = folder.resolve("classes").toString();
    String core = Extension.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    tool("javac", "-proc:none", "-cp", core, "-d", classes, file("Track.java", block("java")));
    file("classes/META-INF/services/dev.verge.Extension", service + "\n");
    String jar = folder.resolve(service + ".jar").toString();
    tool("jar", "cf", jar, "-C", classes, ".");
    return jar;
  }

  @Test
  void theManualsExampleRunsInBothCommands() throws IOException {
    String jar = jar("Track");
    String spec = file("track.verge", block("verge"));
    String log = file("lap.csv", block("csv"));

    Outcome checked = verge("check", spec, log, "--extension", jar, "--json");
    assertThat(checked.exit()).isEqualTo(1);
    assertThat(checked.json("requirements", "on_track", "decided_at").getAsDouble()).isEqualTo(5);
    assertThat(checked.json("requirements", "clear_of_charger", "robustness").getAsDouble())
        .isEqualTo(2);

    Outcome watched = piped(block("csv"), "watch", spec, "--extension", jar, "--json", "--all");
    assertThat(watched.lines())
        .map(line -> at(line, "verdicts", "on_track").getAsString())
        .endsWith("currently_satisfied", "violated");

    verge("check", spec, log).assertRefused("no function called 'distance'");
    verge("check", spec, log, "--extension", jar, "--extension", jar)
        .assertRefused(jar, "'distance'", "registered already");
  }

  @Test
  void aJarThatCannotBeUsedIsNamed() throws IOException {
    String log = file("log.csv", "x\n1\n");
    verge("check", "-f", "x > 0", log, "--extension", "absent.jar").assertRefused("absent.jar");
    verge("check", "-f", "x > 0", log, "--extension", log).assertRefused("META-INF/services");
    verge("check", "-f", "x > 0", log, "--extension", jar("Trick"))
        .assertRefused("Trick not found");
  }
}
