package dev.verge.lang.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Monitor;
import dev.verge.Specification;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExampleParserTest {
  private static final String BLOCK =
      """
      example "a {brace} and a \"\"quote\"\"" { # a remark }
        set limit = 60 km/h   # and another
        | time | x | gear    |
        |------|---|:-------:|
        | 0    | 1 | "a | b" |  # it's here
        | 1    |   | }       |
        expect r violated at 500ms margin -2
        expect action brake(36 km/h, "hard", true) at 1
        expect no action warn
      }
      """;

  private static List<Example> examples(String text) {
    return ExampleParser.examples(SourceText.of("spec", text));
  }

  @Test
  void eachPartOfAnExampleIsRead() {
    Example example = examples("require r: G x > 0\n" + BLOCK).getFirst();
    assertThat(example.name()).isEqualTo("a {brace} and a \"quote\"");
    assertThat(example.constants()).isEqualTo(Map.of("limit", "60 km/h"));
    assertThat(example.table())
        .containsExactly(
            new Example.Row(4, List.of("time", "x", "gear")),
            new Example.Row(6, List.of("0", "1", "a | b")),
            new Example.Row(7, List.of("1", "", "}")));
    var result = (Example.ExpectedResult) example.expectations().get(0);
    assertThat(result.at()).hasToString("spec:8:3");
    assertThat(result.time()).hasValue(500_000_000);
    assertThat(result.margin()).hasValue(-2);
    var action = (Example.ExpectedAction) example.expectations().get(1);
    assertThat(action.arguments()).containsExactly(10.0, "hard", true);
    assertThat(example.expectations().get(2)).isInstanceOf(Example.NoAction.class);
  }

  @Test
  void aSnapshotOpensWhateverExamplesAreAdded() {
    String first = "require r: G (x > 0 -> F[0, 2s] y)\n";
    String second = "require s: G x < 9\n";
    Monitor plain = Specification.parse(first + second).newMonitor();
    plain.input("x").set(1);
    plain.input("y").set(false);
    plain.step(0);
    Monitor other = Specification.parse(first + BLOCK + second).newMonitor();
    other.restore(plain.snapshot());
    assertThat(other.snapshot()).isEqualTo(plain.snapshot());
  }

  @Test
  void anExampleWithoutItsBraceCannotSwallowARequirement() {
    String text = "example \"a\" {\n | x |\n | 1 |\nrequire r: G x > 0\n" + BLOCK;
    assertThatThrownBy(() -> Specification.parse(text))
        .hasMessageContaining(":4:1: each line of an example");
  }

  @Test
  void theWordIsNotReserved() {
    Specification specification =
        Specification.parse("input example: bool from \"e\"\nrequire r: example U {0,1} expect");
    assertThat(specification.inputs()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          | x |⏎| 1 |                                  ~ 1:1: this example has no 'expect' line
          expect r passed                              ~ either a table or
          log "a.csv"⏎| x |⏎| 1 |⏎expect r passed      ~ either a table or
          | x |⏎expect r passed                        ~ a row below it
          | x | y |⏎| 1 |                              ~ 3:1: this row must have as many cells
          | x |⏎| 1 | 2 |                              ~ as many cells
          | x | y |⏎| 1 | 2                            ~ a row ends with '|'
          time, x⏎0, 1                                 ~ 2:1: each line of an example
          settle k = 1                                 ~ each line of an example
          set k = 1⏎set k = 2                          ~ set twice
          set k                                        ~ set NAME = VALUE
          log a.csv                                    ~ double quotes
          expect r                                     ~ expect REQUIREMENT OUTCOME
          expect r passed and more                     ~ unexpected 'and'
          expect r violated at soon                    ~ but found 'soon'
          expect r violated at 3 m                     ~ 'at' takes a time
          expect action go(1, 2                        ~ expect action
          """)
  void faultsAreNamed(String lines, String message) {
    assertThatThrownBy(() -> examples("example \"a\" {\n" + lines.replace('⏎', '\n') + "\n}"))
        .hasMessageContaining(message);
  }
}
