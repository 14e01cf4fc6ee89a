package dev.verge.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.runner.LogCheck;
import dev.verge.runner.evidence.MatrixCell;
import dev.verge.runner.evidence.RequirementMatrix;
import dev.verge.runner.report.RequirementOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Descriptions, the choice of requirements, the matrix, and the record of what was judged. */
class EvidenceTest extends CommandTest {
  private String spec = "";
  private String logs = "";

  @BeforeEach
  void threeLogs() throws IOException {
    file(
        "road.verge", "\uFEFFenvironment road {\r\n dry when mu > 0.5  ice when mu < 0.2\r\n}\r\n");
    spec =
        file(
            "s.verge",
            """
            import "road.verge"
            const least = 2
            require gap "=1+1;@x <b>""far""</b>": G (speed > 1 -> gap >= least)
            require icy "Crawls on ice": G (road.ice -> speed < 3)
            on violated(gap): brake(gap)
            """);
    file("logs/a.csv", "time,speed,gap (m),mu\n0,5,3,1\n2,5,1.5,1\n3,5,1,1\n");
    file("logs/b.csv", "time,speed,gap (m),mu\n0,0,0,1\n4,0,0,1\n");
    logs = folder.resolve("logs").toString();
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  @Test
  void theDescriptionIsInEveryReport() throws IOException {
    String words = "Crawls on ice";
    assertThat(verge("check", spec, logs, "--junit", path("j.xml")).out()).contains(words);
    assertThat(read("j.xml")).contains(words, "&lt;b&gt;&quot;far&quot;", "const least");
    assertThat(verge("check", spec, logs + "/a.csv").out()).contains(words);
    assertThat(verge("explain", spec).out()).contains(words);
    assertThat(verge("explain", spec, "--json").out()).contains(words);
    assertThat(piped(read("logs/a.csv"), "watch", spec).out()).contains(words);
    Outcome json = verge("check", spec, logs + "/a.csv", "--json");
    assertThat(json.json("requirements", "icy", "description").getAsString()).isEqualTo(words);
  }

  @Test
  void whatIsLeftOutIsNamedAndItsRuleStillActs() throws IOException {
    Outcome checked = verge("check", spec, logs + "/a.csv", "--only", "i*");
    assertThat(checked.exit()).isZero();
    assertThat(checked.out()).contains("Left out: gap", "brake(1.5)").doesNotContain("FAIL");
    Outcome watched = piped(read("logs/a.csv"), "watch", spec, "--skip", "gap", "--json");
    assertThat(watched.exit()).isZero();
    assertThat(watched.out()).contains("\"brake\"").doesNotContain("\"gap\"");
    verge("check", spec, logs, "--only", "gap, icey").assertRefused("'icey' matches no", "icy");
    verge("check", spec, logs, "--only", "").assertRefused("matches no");
    verge("check", spec, logs, "--skip", "*").assertRefused("leaves no requirement");
  }

  @Test
  void theMatrixTellsUntestedFromPassedAndFromUnread() throws Exception {
    file("logs/c.csv", "time,speed\n0,1\n");
    RequirementMatrix matrix = LogCheck.of(Path.of(spec)).matrix(logs);
    assertThat(matrix.columns())
        .extracting(RequirementMatrix.Column::unit)
        .containsExactly("m", "");
    assertThat(matrix.rows())
        .extracting(row -> row.cells().getFirst().outcome().label())
        .containsExactly("violated", "untested", "error");
    assertThat(matrix.rows().getFirst().cells().getFirst())
        .isEqualTo(new MatrixCell(RequirementOutcome.VIOLATED, -1, 0, 1, 1_000_000_000));
    assertThat(verge("check", spec, logs, "--matrix", "--require-tested").out())
        .containsPattern("a.csv +violated +-1 FAIL +untested\n")
        .containsPattern("c.csv +error +error +error\n")
        .containsPattern("road +dry +7 s +2 of 2\nroad +ice +0 of 2 +never tested\n");
  }

  @Test
  void noRequirementIsShownAsPassedInALogThatWasCutShort() throws IOException {
    String rows = "time,speed,gap (m),mu\n0,5,3,1\n";
    String cut = file("cut.csv", rows + "1,5");
    assertThat(verge("check", spec, cut, "--matrix", "--junit", path("j.xml")).out())
        .contains("????  gap: held as far as the data goes")
        .doesNotContain("PASS");
    assertThat(read("j.xml")).contains("tests=\"3\" failures=\"3\"");
    Outcome broken = verge("check", spec, file("cut.csv", rows + "1,5,1,1\n2,5"), "--json");
    assertThat(broken.json("requirements", "gap", "outcome").getAsString()).isEqualTo("violated");
    assertThat(broken.json("requirements", "icy", "outcome").getAsString())
        .isEqualTo("inconclusive");
  }

  @Test
  void theCsvKeepsTextAsTextAndReplacesNoLog() throws IOException {
    verge("check", spec, logs, "--csv", path("m.csv"), "--skip", "icy");
    assertThat(verge("check", spec, logs, "--csv", path("m.csv")).exit()).isEqualTo(1);
    List<String> lines = read("m.csv").replace(logs, "").lines().toList();
    assertThat(lines).hasSize(5);
    assertThat(lines.get(0)).endsWith("seconds_violated,\"seconds_road.dry\",\"seconds_road.ice\"");
    assertThat(lines.get(1))
        .isEqualTo(
            "\"/a.csv\",,violated,gap,\"'=1+1;'@x <b>\"\"far\"\"</b>\",violated,-1.0,m,1,1,3,0");
    assertThat(lines.get(4))
        .isEqualTo("\"/b.csv\",,passed,icy,\"Crawls on ice\",untested,,,0,0,4,0");
    verge("check", spec, logs, "--csv", logs + "/a.csv").assertRefused("name of a log");
    assertThat(read("logs/a.csv")).startsWith("time,");
  }

  @Test
  void theRecordHasTheHashOfEachFileAsItIsStored() throws Exception {
    String context = file("weather.csv", "location,tag,time,value\nhere,rain,0,1\n");
    Outcome outcome =
        verge(
            "check",
            spec,
            logs,
            "--json",
            "--hash-logs",
            "--set",
            "least=1 + 2",
            "--allow-open",
            "--context",
            context);
    assertThat(outcome.json("judged", "options").toString())
        .isEqualTo("[\"--allow-open\",\"--context " + context + "\",\"--set 'least=1 + 2'\"]");
    assertThat(outcome.json("judged", "constants", "least").getAsString()).isEqualTo("3");
    var files = outcome.json("judged", "files").getAsJsonArray();
    assertThat(files)
        .extracting(it -> at(it, "role").getAsString())
        .containsExactly("specification", "import", "context", "log", "log");
    for (var file : files) {
      byte[] stored = read(at(file, "name").getAsString()).getBytes(UTF_8);
      assertThat(at(file, "sha256").getAsString())
          .isEqualTo(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(stored)));
    }
    assertThat(verge("check", spec, logs, "--json").json("judged", "files").getAsJsonArray())
        .hasSize(2);
  }
}
