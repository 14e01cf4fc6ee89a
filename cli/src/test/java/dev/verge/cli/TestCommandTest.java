package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestCommandTest extends CommandTest {
  private static final String SPEC =
      """
      const limit = 5
      require near: G (active -> gap >= limit)
      require answers: G (ask -> F[0, 2s] reply)
      output spare = other + 1
      on violated(near): brake(limit - gap, "hard")
      on other > 1: warn
      """;

  private Outcome test(String lines, String... options) throws IOException {
    String example = "example \"e\" {\n" + lines.replace('⏎', '\n') + "\n}\n";
    String[] words = new String[options.length + 2];
    words[0] = "test";
    words[1] = file("s.verge", SPEC + example);
    System.arraycopy(options, 0, words, 2, options.length);
    return verge(words);
  }

  /** The gap is too short at 10 s and at 30 s. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          expect near violated                                      ~
          expect near violated at 10 margin -2                      ~
          set limit = 3⏎expect near passed margin 0                 ~
          set limit = 3⏎expect near currently_satisfied             ~
          set limit = 3⏎expect no action brake                      ~
          expect action brake(1, "hard") at 10s⏎expect action brake ~
          expect near passed                       ~ s.verge:13:1: expected near to be passed, but it is violated at 10 s with margin -2
          expect near violated at 30               ~ but it is violated at 10 s
          expect near violated margin -2.01        ~ with margin -2.01, but
          set limit = 3⏎expect near violated       ~ but it is passed
          set limit = 3⏎expect near satisfied      ~ (currently_satisfied, margin 0)
          set limit = 3⏎expect action brake        ~ the run raised none
          expect no action brake                   ~ raised brake(1, hard) at 10 s, brake(2, hard) at 30 s
          expect action brake at 10                ~ expected no further brake
          expect action brake(1)⏎expect action brake          ~ expected brake(1), but
          expect action brake(1, "soft")⏎expect action brake  ~ expected brake(1, soft), but
          expect action brake at 30⏎expect action brake at 10 ~ expected brake at 30 s, but
          """)
  void anExampleFailsExactlyIfItsRunDiffers(String lines, String failure) throws IOException {
    Outcome outcome =
        test(
            "| time | active | gap |⏎| 0 | 1 | 9 |⏎| 10 | | 4 |⏎| 20 | | 9 |⏎| 30 | | 3 |⏎"
                + lines);
    assertThat(outcome.exit()).as(outcome.out() + outcome.err()).isEqualTo(failure == null ? 0 : 1);
    assertThat(outcome.out()).contains(failure == null ? "1 of 1 example passed" : failure);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          | active | gap |⏎| 0 | 1 |                        ~ near    ~ untested
          | active | gap |⏎| 1 | 9 |⏎| 1 | nan |⏎| 1 | 9 |  ~ near    ~ inconclusive
          | time | ask | reply |⏎| 0 | 1 | 0 |⏎| 1 | 0 | 0 | ~ answers ~ open
          """)
  void onlyACleanPassIsAPass(String table, String name, String outcome) throws IOException {
    String start = table + "⏎expect " + name + " ";
    assertThat(test(start + outcome).exit()).isZero();
    assertThat(test(start + "passed").out()).contains("FAIL", "but it is " + outcome);
    assertThat(test(start + "currently_satisfied").exit()).isEqualTo(1);
  }

  @Test
  void aSilentInputDoesNotShowThatNoActionIsRaised() throws IOException {
    StringBuilder table = new StringBuilder("| time | active | gap |⏎| 0 | 1 | 9 |⏎");
    for (int time = 1; time < 30; time++) {
      table.append("| ").append(time).append(" | 1 | |⏎");
    }
    assertThat(test(table + "expect no action brake").out()).contains("FAIL", "does not tell");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          | other |⏎| 1 |⏎expect no action wran            ~ s.verge:10:1: there is no action called 'wran'
          | other |⏎| 1 |⏎expect naer passed               ~ did you mean 'near'
          | other |⏎| 1 |⏎expect near pased                ~ did you mean 'passed'
          | other |⏎| 1 |⏎set limt = 1⏎expect near passed  ~ s.verge:7:1: cannot set 'limt'
          | active | gpa |⏎| 1 | 9 |⏎expect near passed    ~ s.verge:8:
          | active | gap |⏎| 1 | 9 |⏎# so⏎| 1 | 9x |⏎expect near passed ~ s.verge:11:
          | time | other |⏎| O | 2 |⏎| 1 | 0 |⏎expect no action warn    ~ s.verge:9:
          | time | other |⏎|   | 2 |⏎| 1 | 0 |⏎expect no action warn    ~ s.verge:9: the time is missing
          log "gone.csv"⏎expect near passed                ~ no such file
          """)
  void anExampleThatCannotRunIsAnError(String lines, String message) throws IOException {
    Outcome outcome = test(lines);
    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.err()).contains(message);
  }

  @Test
  void aFileWithoutExamplesDoesNotPass() throws IOException {
    test("| other |⏎| 1 |⏎expect no action warn");
    verge("test", file("user.verge", "import \"s.verge\"")).assertRefused("has no example");
  }

  @Test
  void logsAndContextLieBesideTheSpecification() throws IOException {
    file("specs/a/run.csv", "time,gap\n0,9\n1,9\n");
    file("specs/a/reports.csv", "location,tag,time,value\n,need,0,5\n,need,1,10\n");
    String spec =
        file(
            "specs/s.verge",
            """
            input need from context "need"
            require near: G gap >= need
            example "in a file" {
              log "a/run.csv"
              context "a/reports.csv"
              expect near violated at 1
            }
            example "in a table" {
              | time | gap |
              | 0    | 11  |
              | 1    | 11  |
              context "a/reports.csv"
              expect near passed margin 1
            }
            """);
    Outcome outcome = verge("test", spec, "--require-tested");
    assertThat(outcome.exit()).as(outcome.out()).isZero();
  }

  @Test
  void reportsNameFailuresAndWhatWasNeverSeen() throws IOException {
    Path junit = folder.resolve("junit.xml");
    String table = "| active | gap |⏎| 1 | 9 |⏎";
    Outcome outcome = test(table + "expect near violated", "--junit", junit.toString(), "--json");
    assertThat(outcome.json("passed").getAsBoolean()).isFalse();
    assertThat(Files.readString(junit))
        .contains("failures=\"1\"", "<testcase name=\"e\"", "expected near to be violated");

    outcome = test(table + "expect near passed", "--junit", junit.toString(), "--require-tested");
    assertThat(outcome.exit()).isEqualTo(4);
    assertThat(outcome.out()).contains("to pass: answers\n", "to fail: near, answers\n");
    assertThat(Files.readString(junit)).contains("tests=\"2\" failures=\"1\"");
  }

  /** Each definition that the library has is reached from a requirement that has both examples. */
  @ParameterizedTest
  @ValueSource(strings = {"driving", "patterns", "road", "traffic"})
  void eachRuleOfALibraryIsSeenToPassAndToFail(String library) throws IOException {
    Path examples = Path.of("../examples/libraries/" + library + ".verge");
    Outcome outcome = verge("test", examples.toString(), "--require-tested");
    assertThat(outcome.exit()).as(outcome.out()).isZero();

    String source =
        Files.readString(
                Path.of("../core/src/main/resources/dev/verge/lang/resolve", library + ".verge"))
            .replaceAll("#.*", "");
    String uses = source.replaceAll("(?m)^let \\w+", "") + Files.readString(examples);
    List<String> names =
        Pattern.compile("(?m)^let (\\w+)")
            .matcher(source)
            .results()
            .map(it -> it.group(1))
            .toList();
    assertThat(names)
        .isNotEmpty()
        .allSatisfy(name -> assertThat(uses).containsPattern("\\b" + name + "\\("));
  }
}
