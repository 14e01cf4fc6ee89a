package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --baseline}, and the ways in which a bad run might slip through {@code --max-loss}. */
class BaselineTest extends CommandTest {
  private static final String SPEC =
      """
      require gap "Keeps its distance": G (speed > 1 -> gap >= 2)
      require slow: G speed < 30
      """;

  private String spec = "";
  private String baseline = "";

  @BeforeEach
  void twoFoldersAlike() throws IOException {
    spec = file("s.verge", SPEC);
    for (String log : List.of("v1/city/a", "v1/road/a", "v2/city/a", "v2/road/a")) {
      drive(log, "5", "4.5");
    }
    store(path("v1"));
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private String drive(String name, String speed, String gap) throws IOException {
    String values = speed + "," + gap + "\n";
    return file(name + ".csv", "time,speed,gap (m)\n0,0,9\n1," + values + "3," + values);
  }

  private void store(String... more) throws IOException {
    List<String> words = new ArrayList<>(List.of("check", spec, "--json"));
    words.addAll(List.of(more));
    baseline = file("old.json", verge(words.toArray(String[]::new)).out());
  }

  private Outcome compare(String logs, String options) {
    List<String> words =
        new ArrayList<>(List.of("check", spec, path(logs), "--baseline", baseline));
    words.addAll(options.isEmpty() ? List.of() : List.of(options.split(" ")));
    return verge(words.toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({
    "'', 0",
    "--max-loss 0.1, 0",
    "--max-loss 0.099, 1",
    "--max-loss 4%, 0",
    "--max-loss 3.9%, 1",
    "--max-loss inf, 0",
    "--max-loss g*=1 --max-loss 0, 0",
    "--max-loss gap=0 --max-loss 1, 1",
    "--max-loss slow=1, 1",
    "--max-loss gap=0 --skip gap, 0",
    "--max-loss 0 --skip gap, 0"
  })
  void aMarginThatFallsFrom2Point5To2Point4(String options, int exit) throws IOException {
    drive("v2/road/a", "5", "4.4");
    assertThat(compare("v2", options).exit()).isEqualTo(exit);
  }

  @Test
  void changesComeWorstFirstInEveryReport() throws IOException {
    drive("v2/city/a", "4", "4");
    drive("v2/road/a", "5", "1");
    Outcome json = compare("v2", "--max-loss 1 --json --junit " + path("j.xml"));
    assertThat(json.json("baseline", "changes").getAsJsonArray())
        .extracting(it -> at(it, "change").getAsString() + " " + at(it, "loss"))
        .containsExactly("regressed 3.5", "worse 0.5", "better -1.0");
    assertThat(json.json("baseline", "changes", 0, "after", "seconds_violated").getAsInt())
        .isEqualTo(2);
    assertThat(Files.readString(folder.resolve("j.xml")))
        .containsPattern("name=\"\\(baseline\\)\"[^>]*><failure");
    assertThat(compare("v2", "").out()).contains("passed → violated", "3.5 m", "0 s → 2 s");
  }

  @Test
  void aRequirementThatIsNoLongerTestedHasRegressed() throws IOException {
    drive("v2/road/a", "0", "0");
    Outcome outcome = compare("v2", "--max-loss inf --json");
    assertThat(outcome.exit()).isEqualTo(1).isEqualTo(outcome.json("exit").getAsInt());
    assertThat(outcome.json("reasons", 0).getAsString()).contains("passed, and is now untested");
    store(path("v2"));
    assertThat(compare("v1", "--max-loss 30").exit()).isZero();
  }

  @Test
  void aLogThatIsGoneOrUnreadableDoesNotPass() throws IOException {
    Files.move(folder.resolve("v2/road"), folder.resolve("v2/lane"));
    Outcome renamed = compare("v2", "--max-loss 1");
    assertThat(renamed.exit()).isEqualTo(4);
    assertThat(renamed.out())
        .contains("Only in the baseline: " + path("v1/road/a.csv"), "Not in the baseline: ");
    assertThat(compare("v2", "--max-loss 1 --allow-missing").exit()).isZero();
    assertThat(compare("v2", "").exit()).isZero();
    file("v2/lane/a.csv", "time,speed\n0,1\n");
    assertThat(compare("v2", "--max-loss 1 --allow-missing").exit()).isEqualTo(2);
    file("v2/city/a.csv", "");
    assertThat(compare("v2", "--max-loss 1 --allow-missing").exit()).isEqualTo(2);
  }

  @Test
  void aDriveThatEndsEarlyIsNoted() throws IOException {
    assertThat(compare("v2", "").out()).doesNotContain("shorter");
    String log = file("v2/road/a.csv", "time,speed,gap\n0,5,9\n2.6,5,9\n");
    assertThat(compare("v2", "").out()).contains("shorter than in the baseline: " + log + ".");
  }

  @Test
  void aGateThatComparedNothingDoesNotPass() {
    Outcome outcome = compare("v2/city", "--max-loss 1 --allow-missing");
    assertThat(outcome.exit()).isEqualTo(4);
    assertThat(outcome.out()).contains("no result has a partner");
  }

  @Test
  void aRenamedRequirementDoesNotPassAndAWeakerOneIsNoted() throws IOException {
    file("s.verge", SPEC.replace("require gap", "require distance"));
    Outcome renamed = compare("v2", "--max-loss 1");
    assertThat(renamed.exit()).isEqualTo(4);
    assertThat(renamed.out()).contains("only the baseline has gap", "specification has changed");
    file("s.verge", "const least = 2\n" + SPEC.replace(">= 2", ">= least"));
    store(path("v1"));
    assertThat(compare("v2", "--set least=1").out()).contains("least was 2, and is now 1");
  }

  @Test
  void singleLogsArePairedWhateverTheirNamesAndKeysByKey() throws IOException {
    store(path("v1/city/a.csv"));
    drive("other", "5", "3");
    Outcome single = compare("other.csv", "--max-loss 1 --json");
    assertThat(single.exit()).isEqualTo(1).isEqualTo(single.json("exit").getAsInt());

    store(file("k1.csv", "time,car,speed,gap\n0,a,5,3\n0,b,5,9\n"), "--key", "car");
    file("k2.csv", "time,car,speed,gap\n0,b,5,7\n0,a,5,3\n");
    Outcome keyed = compare("k2.csv", "--max-loss 1 --key car --json");
    assertThat(keyed.exit()).isEqualTo(1).isEqualTo(keyed.json("exit").getAsInt());
    assertThat(keyed.json("baseline", "changes", 0, "key").getAsString()).isEqualTo("b");
    file("k2.csv", "time,car,speed,gap\n0,a,5,3\n");
    assertThat(compare("k2.csv", "--max-loss 1 --key car").exit()).isEqualTo(4);
    assertThat(compare("k2.csv", "--max-loss 1").exit()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({
    "G (a > 0 | b > 0), '1,5', '1,NaN', 1000, 4",
    "G (a > 0 | b > 0), '1,5', '1,NaN', inf, 0",
    "G (a > 0 | b > 0), '1,NaN', '1,5', 0, 0",
    "G a > 0, 'inf,0', '5,0', 1000%, 1",
    "G a > 0, 'inf,0', 'inf,0', 0, 0",
    "G a >= 0, '0,0', '0,0', 0%, 0"
  })
  void marginsThatAreNotFinite(String formula, String old, String now, String limit, int exit)
      throws IOException {
    file("s.verge", "require r: " + formula);
    store(file("one.csv", "a,b\n" + old + "\n"));
    file("two.csv", "a,b\n" + now + "\n");
    assertThat(compare("two.csv", "--max-loss " + limit).exit()).isEqualTo(exit);
  }

  /** The first release stored no margin, no outcome of a requirement, and no folder. */
  @Test
  void aBaselineOfTheFirstReleaseIsComparedByRobustness() throws IOException {
    String result =
        """
        {"verdict":"currently_satisfied","decided_at":null,"conditional":false,"robustness":%s,
         "vacuous":false,"episodes":[],"pending":[],"notes":[]}""";
    file(
        "old.json",
        """
        {"logs":{"/ci/7/road/a.csv":{"requirements":{"gap":%s,"slow":%s},"outcome":"passed","reasons":[]}}}"""
            .formatted(result.formatted(2.5), result.formatted(25)));
    Outcome same = compare("v2", "--max-loss 0");
    assertThat(same.exit()).isZero();
    assertThat(same.out()).contains("of 2 results, 2 unchanged", "robustness is compared");
    drive("v2/road/a", "5", "4");
    assertThat(compare("v2", "--max-loss 0.4").out()).contains("lost 0.5 of robustness");
  }

  @Test
  void aMisspeltLimitIsRefusedBeforeAnyLogIsRead() throws IOException {
    file("v3/broken.csv", "time,speed,gap\n0,fast,9\n");
    compare("v3", "--max-loss gaps=1").assertRefused("'gaps' matches no requirement");
  }

  @Test
  void theBaselineAndTheMatrixMayLieAmongTheLogs() throws IOException {
    baseline = file("v2/accepted.json", Files.readString(folder.resolve("old.json")));
    for (int time = 0; time < 2; time++) {
      Outcome outcome = compare("v2", "--max-loss 0 --csv " + path("v2/matrix.csv"));
      assertThat(outcome.out()).contains("PASSED (exit 0): of 2 runs");
    }
  }

  @Test
  void whatIsNoBaselineOrNoLimitIsRefused() throws IOException {
    for (String limit : List.of("-1", "NaN", "0,5", "0.5m", "gap=")) {
      compare("v2", "--max-loss=" + limit).assertRefused("--max-loss", limit);
    }
    verge("check", spec, path("v2"), "--max-loss", "1").assertRefused("goes with --baseline");
    String whole = Files.readString(folder.resolve("old.json"));
    for (List<String> bad :
        List.of(
            List.of("", "is empty"),
            List.of("{}", "has no result"),
            List.of("[1]", ":1: expected an object"),
            List.of(whole.substring(0, whole.length() / 2), ":1: it is cut short"),
            List.of(whole + whole, ":2: expected the end of the file"),
            List.of(whole.replace(":2.5", ":\"2.5\""), "expected a number at /logs/"),
            List.of(whole.replace("\"passed\",\"verdict", "\"fine\",\"verdict"), "an outcome"))) {
      file("old.json", bad.getFirst());
      compare("v2", "--max-loss 1").assertRefused(baseline, bad.getLast());
    }
  }
}
