package dev.verge.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.verge.studio.view.StudioRequest;
import dev.verge.studio.view.StudioRequestHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The data in the pages. How they draw it is tested in a browser, in the studio module. */
class HtmlReportTest extends CommandTest {
  private JsonElement report(int exit, String... arguments) throws IOException {
    Path html = folder.resolve("report.html");
    Outcome outcome =
        verge(
            Stream.concat(Stream.of("check", "--html", html.toString()), Stream.of(arguments))
                .toArray(String[]::new));
    assertThat(outcome.exit()).as(outcome.err()).isEqualTo(exit);
    String page = Files.readString(html);
    int start = page.indexOf('{', page.indexOf("id=\"findings\""));
    return JsonParser.parseString(page.substring(start, page.indexOf("</script>", start)));
  }

  @Test
  void anObjectsTextIsThatOfItsOwnSampleBesideAFrozenValue() throws IOException {
    String log =
        file("a.csv", "time,id,gap,lamp\n0,a,9,on\n0,b,2,on\n1,a,9,on\n1,b,2,off\n2,a,9,on\n");
    String rules =
        file(
            "a.verge",
            """
        objects cars by "id" { lamp: text, gap }
        require r: G forall c in cars: freeze g = c.gap in G[1, 1] (c.lamp == "on" | c.gap > g)
        """);
    JsonElement episode = at(report(1, rules, log), "runs", 0, "requirements", 0, "episodes", 0);
    assertThat(at(episode, "why").toString()).contains("\"c.lamp\":[\"\\\"off\\\"\"]");
  }

  @Test
  void aSceneHasTheObjectsThatLingerAndItsLackCostsNoPlots() throws IOException {
    String log = file("a.csv", "time,id,x,y\n0,a,1,0\n0,b,9,0\n1,a,1,0\n2,a,1,0\n");
    String text =
        "objects cars by \"id\" expires 1s { x, y%s }  require r: G forall c in cars: c.x < 5";
    JsonElement run = at(report(1, file("a.verge", text.formatted("")), log), "runs", 0);
    assertThat(at(run, "sets", 0, "frames").getAsJsonArray())
        .map(frame -> at(frame, 2).getAsInt())
        .containsExactly(2, 2, 1);

    run = at(report(1, file("a.verge", text.formatted(", heading")), log), "runs", 0);
    assertThat(at(run, "problem").getAsString())
        .startsWith("There is no scene")
        .contains("heading");
    assertThat(at(run, "curves").getAsJsonArray()).isNotEmpty();
  }

  @Test
  void anObjectsEpisodeIsExplainedByThatObjectsValues() throws IOException {
    String log = file("a.csv", "time,id,gap\n0,a,1\n0,b,2\n1,a,9\n1,b,4\n2,a,9\n2,b,3\n3,a,9\n");
    for (String body :
        List.of(
            "c.gap < 3 -> F[0, 2] c.gap > 5",
            "c.gap < 3 -> freeze g = c.gap in F[0, 2] c.gap > g + 3")) {
      String rules =
          file("a.verge", "objects cars by \"id\" { gap }  require r: G forall c in cars: " + body);
      JsonElement episode = at(report(1, rules, log), "runs", 0, "requirements", 0, "episodes", 0);
      assertThat(at(episode, "why").toString()).contains("gap\",4.0").doesNotContain("9.0");
    }
  }

  @Test
  void anEpisodeIsExplainedByTheSampleThatDecidedIt() throws IOException {
    String log = file("a.csv", "time,ask,x\n10,0,0\n11,1,1\n12,0,4\n13,0,2\n14,0,9\n");
    JsonElement why =
        at(
            report(1, "-f", "G (ask -> F[0, 2] x > 5)", log),
            "runs",
            0,
            "requirements",
            0,
            "episodes",
            0,
            "why");
    assertThat(at(why, "time").getAsDouble()).isEqualTo(1);
    JsonElement atom = at(why, "operands", 1, "operands", 0);
    assertThat(at(atom, "time").getAsDouble()).isEqualTo(2);
    assertThat(at(atom, "values").toString()).isEqualTo("[[\"x\",4.0,null,null]]");
  }

  @Test
  void ofManyRunsAllAreListedAndTheWorstHavePlots() throws IOException {
    for (int run = 0; run < 8; run++) {
      file("runs/" + run + ".csv", "time,x\n0,1\n1," + (4 - run) + "\n");
    }
    file("runs/bad.csv", "time,y\n0,1\n");
    JsonElement report = report(2, "-f", "G x > 0", folder.resolve("runs").toString());
    assertThat(at(report, "runs", 0, "title").getAsString()).endsWith("7.csv");
    assertThat(at(report, "runs").getAsJsonArray()).hasSize(6);
    assertThat(at(report, "others").getAsJsonArray()).hasSize(2);
    assertThat(at(report, "errors", 0).getAsString()).contains("bad.csv");
  }

  @Test
  void ofManyRequirementsOnALongLogThoseThatFailHavePlots() throws IOException {
    String rules =
        IntStream.range(0, 30)
            .mapToObj(n -> "require r" + n + ": G x > " + n + "\n")
            .collect(Collectors.joining());
    String rows = IntStream.range(0, 3000).mapToObj(n -> n + ",29\n").collect(Collectors.joining());
    JsonElement run =
        at(report(1, file("s.verge", rules), file("a.csv", "time,x\n" + rows)), "runs", 0);
    assertThat(at(run, "curves").getAsJsonArray())
        .filteredOn(curve -> at(curve, "kind").getAsString().equals("margin"))
        .map(curve -> at(curve, "group").getAsString())
        .hasSize(20)
        .contains("r29");
    assertThat(at(run, "requirements", 28, "why", "margin").getAsDouble()).isEqualTo(1);
  }

  @Test
  void eachKeyHasItsOwnSamples() throws IOException {
    String log = file("a.csv", "time,car,x\n0,a,1\n0,b,5\n1,a,1\n2,b,-3\n3,a,1\n");
    JsonElement worst = at(report(1, "-f", "G x > 0", "--key", "car", log), "runs", 0);
    assertThat(at(worst, "key").getAsString()).isEqualTo("b");
    assertThat(at(worst, "requirements", 0, "episodes", 0, "why", "margin").getAsDouble())
        .isEqualTo(-3);
  }

  @Test
  void theVerdictsStandWhenAnOutputCannotBeComputed() throws IOException {
    String spec = file("s.verge", "input n: int\nrequire r: G n > 0\noutput square = n * n");
    JsonElement run = at(report(0, spec, file("a.csv", "time,n\n0,9000000000000\n")), "runs", 0);
    assertThat(at(run, "status").getAsString()).isEqualTo("passed");
    assertThat(at(run, "problem").getAsString()).contains("overflow");
  }

  @Test
  void theReportCannotReplaceALog() throws IOException {
    String log = file("a.csv", "time,x\n0,1\n");
    verge("check", "-f", "G x > 0", "--html", log, log).assertRefused("has the name of a log");
  }

  @Test
  void noReportIsReplacedUnlessAllCanBeWritten() throws IOException {
    String log = file("a.csv", "time,x\n0,1\n");
    String junit = file("junit.xml", "old");
    verge("check", "-f", "G x > 0", log, "--junit", junit, "--html", junit + "/report.html")
        .assertRefused("cannot write");
    assertThat(folder.resolve("junit.xml")).hasContent("old");
    assertThat(folder).isDirectoryNotContaining("glob:**/.verge-*");
  }

  private String studio(String specification) throws IOException {
    Map<String, String> fields =
        Map.of(
            "ask",
            "check",
            "specification",
            specification,
            "folder",
            folder.resolve("project").toString());
    return new String(
        new StudioRequestHandler()
            .answer(new StudioRequest(fields, StudioArguments::parse), Main::describe),
        UTF_8);
  }

  @Test
  void theStudioReadsFilesInItsFolderAndNoOthers() throws IOException {
    String outside = file("outside.verge", "require outer: G x > 0");
    file("outside.txt", "1\n2\n");
    file("project/lib/inside.verge", "require inner: G x > 0");
    file("project/lib/relay.verge", "import \"../../outside.verge\"");
    Files.createSymbolicLink(folder.resolve("project/link.verge"), Path.of(outside));
    assertThat(studio("import \"lib/inside.verge\"")).contains("\"inner\"").doesNotContain("error");
    for (String path : List.of("../outside.verge", outside, "link.verge", "lib/relay.verge")) {
      assertThat(studio("import \"" + path + "\""))
          .as(path)
          .contains("no such file inside the folder");
    }
    assertThat(studio("noise x + empirical(\"../outside.txt\")\nrequire r: G x > 0"))
        .contains("no such file inside the folder");
  }
}
